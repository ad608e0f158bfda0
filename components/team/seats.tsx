"use client";

import { ChevronDown, ChevronUp, Moon, SearchX } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useDeferredValue } from "react";
import { useMe } from "@/components/data/me";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/states";
import { Steady } from "@/components/ui/steady";
import { plural } from "@/lib/core/text";
import type { SeatView } from "@/lib/seats/views";
import { Roster } from "./roster";
import { SeatCards } from "./seat-cards";
import { SelectionBar } from "./several/selection-bar";
import { Toolbar } from "./toolbar";
import { useSelection } from "./use-selection";
import { type ChangeView, useView } from "./use-view";
import { AT_TOP, arrange, FOLD_AFTER_DAYS, groupsOf, isFiltered, UNFILTERED } from "./view";

function Fold({ count, open, change }: { count: number; open: boolean; change: ChangeView }): ReactNode {
  const { isAdmin } = useMe();
  return (
    <p className="mt-2 flex flex-wrap items-center justify-between gap-x-4 text-xs">
      <Button
        variant="ghost"
        size="sm"
        icon={open ? ChevronUp : ChevronDown}
        aria-expanded={open}
        onClick={() => change({ old: open ? "" : "show" })}
      >
        {open ? "Hide" : "Show"} {plural(count, "seat")} offline for over {FOLD_AFTER_DAYS} days
      </Button>
      {isAdmin && (
        <Link
          href="/settings/seats"
          prefetch={false}
          className="px-2 py-1.5 text-muted hover:text-ink hover:underline"
        >
          Archive old seats
        </Link>
      )}
    </p>
  );
}

function NoneShown({ filtered, change }: { filtered: boolean; change: ChangeView }): ReactNode {
  const clear = <Button onClick={() => change(UNFILTERED)}>Clear the filters</Button>;
  return (
    <Card flush>
      {filtered ? (
        <EmptyState icon={SearchX} title="No seat matches the filters" action={clear} />
      ) : (
        <EmptyState icon={Moon} title={`No agent has run for ${FOLD_AFTER_DAYS} days`}>
          Start one, and its seat comes back here.
        </EmptyState>
      )}
    </Card>
  );
}

/** The roster as the address asks for it. */
export function Seats({ seats }: { seats: readonly SeatView[] }): ReactNode {
  const [view, change] = useView();
  const selection = useSelection();
  const drawn = useDeferredValue(Number.POSITIVE_INFINITY, AT_TOP);
  const { shown, old } = arrange(seats, view, Date.now());
  const Layout = view.cards ? SeatCards : Roster;
  return (
    <>
      <Toolbar seats={seats} view={view} change={change} />
      <Steady items={shown} among={seats} view={JSON.stringify(view)}>
        {(rows) => (
          <>
            {rows.length > 0 ? (
              <Layout groups={groupsOf(rows, view.grouped, drawn)} selection={selection} />
            ) : (
              <NoneShown filtered={isFiltered(view)} change={change} />
            )}
            {old > 0 && <Fold count={old} open={view.unfolded} change={change} />}
            {/* A seat that a filter hides is not acted on. */}
            <SelectionBar seats={rows.filter(({ id }) => selection.ids.has(id))} clear={selection.clear} />
          </>
        )}
      </Steady>
    </>
  );
}
