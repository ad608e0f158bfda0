"use client";

import clsx from "clsx";
import { Check, ChevronDown } from "lucide-react";
import type { ReactNode } from "react";
import { StateText } from "@/components/ui/badge";
import { MENU_ITEM, Menu, usePopup } from "@/components/ui/popup";
import type { SeatView } from "@/lib/seats/views";
import { type Facet, optionsOf } from "./facets";

interface FacetMenuProps {
  facet: Facet;
  seats: readonly SeatView[];
  chosen: readonly string[];
  onChange(chosen: string[]): void;
}

export function FacetMenu({ facet, seats, chosen, onChange }: FacetMenuProps): ReactNode {
  const { trigger, opened } = usePopup("menu");
  const options = optionsOf(facet, seats, chosen);
  const labels = options.filter(({ value }) => chosen.includes(value)).map(({ label }) => label);
  return (
    <>
      <button
        type="button"
        {...trigger}
        title={labels.join(", ") || undefined}
        className={clsx(
          "flex h-7 min-w-0 max-w-56 items-center gap-1 rounded-md border pr-1.5 pl-2 font-medium text-xs transition-colors max-md:h-8",
          labels.length > 0
            ? "border-accent/40 bg-accent-soft text-accent"
            : "bg-surface text-muted hover:border-line-strong hover:text-ink",
        )}
      >
        <span className="truncate">
          {facet.label}
          {labels.length > 0 && `: ${labels.length > 2 ? `${labels.length} chosen` : labels.join(", ")}`}
        </span>
        <ChevronDown aria-hidden className="size-3 shrink-0" />
      </button>
      {opened && (
        <Menu {...opened} label={facet.label} align="start" className="min-w-48 sm:max-w-96">
          {(Parts) =>
            options.map(({ value, label, look, count }) => (
              <Parts.CheckboxItem
                key={value}
                title={label}
                checked={chosen.includes(value)}
                onSelect={(event) => event.preventDefault()}
                onCheckedChange={(on) =>
                  onChange(on ? [...chosen, value] : chosen.filter((one) => one !== value))
                }
                className={clsx(MENU_ITEM, "group")}
              >
                <span className="grid size-3.5 shrink-0 place-items-center rounded-sm border border-muted/75 text-surface group-aria-checked:border-accent group-aria-checked:bg-accent">
                  <Check aria-hidden className="size-3 opacity-0 group-aria-checked:opacity-100" />
                </span>
                {look ? <StateText look={look} /> : <span className="truncate">{label}</span>}
                <span className="ml-auto pl-3 text-muted text-xs tabular-nums">{count}</span>
              </Parts.CheckboxItem>
            ))
          }
        </Menu>
      )}
    </>
  );
}
