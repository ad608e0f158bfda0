"use client";

import clsx from "clsx";
import { FolderGit2, LayoutGrid, ListFilter, type LucideIcon, Rows3 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { stepRows } from "@/components/keys/rows";
import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/field";
import type { SeatView } from "@/lib/seats/views";
import { FacetMenu } from "./facet-menu";
import { FACET_NAMES, FACETS } from "./facets";
import type { ChangeView } from "./use-view";
import { isFiltered, joinValues, type TeamView, UNFILTERED } from "./view";

interface ToggleProps {
  icon: LucideIcon;
  label: string;
  pressed: boolean;
  onClick(): void;
  children?: ReactNode;
}

function Toggle({ icon: Icon, label, pressed, onClick, children }: ToggleProps): ReactNode {
  return (
    <button
      type="button"
      aria-label={label}
      aria-pressed={pressed}
      title={label}
      onClick={onClick}
      className="flex h-7 min-w-7 items-center justify-center gap-1.5 rounded-md border border-transparent px-1.5 font-medium text-muted text-xs hover:text-ink aria-pressed:border-line-strong aria-pressed:bg-surface aria-pressed:text-ink max-md:size-8"
    >
      <Icon aria-hidden className="size-3.5" />
      {children && <span className="max-lg:hidden">{children}</span>}
    </button>
  );
}

interface ToolbarProps {
  seats: readonly SeatView[];
  view: TeamView;
  change: ChangeView;
}

export function Toolbar({ seats, view, change }: ToolbarProps): ReactNode {
  const [opened, setOpened] = useState(false);
  const facetsShown = opened || FACET_NAMES.some((name) => view.chosen[name].length > 0);
  return (
    <search aria-label="Seats" className="mb-2 flex items-start gap-1.5 max-md:flex-wrap">
      <div className="min-w-0 max-md:flex-1 md:w-40 md:shrink-0 lg:w-56">
        <Input
          type="search"
          aria-label="Filter seats"
          placeholder="Filter seats"
          value={view.text}
          onChange={(event) => change({ q: event.target.value })}
          onKeyDown={({ key, nativeEvent }) => {
            if (key !== "ArrowDown" || nativeEvent.isComposing) return;
            nativeEvent.preventDefault();
            stepRows(1);
          }}
          className="md:h-7"
        />
      </div>
      <Button
        icon={ListFilter}
        aria-label="Filters"
        aria-expanded={facetsShown}
        className="w-8 px-0! md:hidden"
        onClick={() => setOpened(!opened)}
      />
      <div
        className={clsx(
          "flex min-w-0 flex-wrap gap-1.5 max-md:order-last max-md:w-full",
          !facetsShown && "max-md:hidden",
        )}
      >
        {FACET_NAMES.map((name) => (
          <FacetMenu
            key={name}
            facet={FACETS[name]}
            seats={seats}
            chosen={view.chosen[name]}
            onChange={(chosen) => change({ [name]: joinValues(chosen) })}
          />
        ))}
        {isFiltered(view) && (
          <Button variant="ghost" size="sm" className="max-md:h-8" onClick={() => change(UNFILTERED)}>
            Clear
          </Button>
        )}
      </div>
      <div className="ml-auto flex shrink-0 items-center">
        <Toggle
          icon={FolderGit2}
          label="Group by repository"
          pressed={view.grouped}
          onClick={() => change({ group: view.grouped ? "" : "repo" })}
        >
          Group by repository
        </Toggle>
        <span aria-hidden className="mx-1.5 h-4 border-l" />
        <Toggle icon={Rows3} label="Table" pressed={!view.cards} onClick={() => change({ layout: "" })} />
        <Toggle
          icon={LayoutGrid}
          label="Cards"
          pressed={view.cards}
          onClick={() => change({ layout: "cards" })}
        />
      </div>
    </search>
  );
}
