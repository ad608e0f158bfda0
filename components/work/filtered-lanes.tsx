"use client";

import { Route, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { setInAddress } from "@/components/data/address";
import { Button, ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { EmptyState, Loaded } from "@/components/ui/states";
import { Steady } from "@/components/ui/steady";
import { plural } from "@/lib/core/text";
import { LANE_STATES, type LaneState } from "@/lib/work/filter";
import type { Work, WorkLane } from "@/lib/work/views";
import { Chip, Toolbar } from "./toolbar";
import { clearFilters, MOST_LANES, useFilteredLanes, useFilters, useWork } from "./use-work";

const STATE_LABELS: Record<LaneState, string> = {
  failing: "CI failing",
  blocked: "Blocked",
  changes: "Needs changes",
  review: "Awaits review",
  approved: "Approved",
  collision: "Collision",
  done: "Done",
  unknown: "Unknown",
};

type Draw = (lanes: readonly WorkLane[]) => ReactNode;

export function NoMatch({ noun }: { noun: string }): ReactNode {
  return (
    <EmptyState
      icon={SearchX}
      title={`No ${noun} match`}
      action={<Button onClick={clearFilters}>Clear filters</Button>}
    >
      Try other words, or another repository.
    </EmptyState>
  );
}

function NoLanes(): ReactNode {
  return (
    <EmptyState
      icon={Route}
      title="Nobody is on a lane"
      action={<ButtonLink href="/work/next">See next work</ButtonLink>}
    >
      A lane appears when an agent claims or takes up an issue, a pull request or a branch.
    </EmptyState>
  );
}

function Filtered({ work: { lanes, nextCursor }, children }: { work: Work; children: Draw }): ReactNode {
  const { state } = useFilters();
  const { among, shown, view } = useFilteredLanes(lanes);
  if (lanes.length === 0)
    return (
      <Card flush>
        <NoLanes />
      </Card>
    );
  return (
    <>
      <Toolbar noun="lanes" repos={lanes.map(({ project }) => project)}>
        <Chip label="All" count={among.length} pressed={!state} onClick={() => setInAddress({ state: "" })} />
        {Object.entries(STATE_LABELS).map(([name, label]) => (
          <Chip
            key={name}
            label={label}
            count={among.filter(LANE_STATES[name as LaneState]).length}
            pressed={name === state}
            onClick={() => setInAddress({ state: name === state ? "" : name })}
          />
        ))}
      </Toolbar>
      <Steady items={shown} among={lanes} view={view}>
        {(rows) =>
          rows.length > 0 ? (
            children(rows)
          ) : (
            <Card flush>
              <NoMatch noun="lanes" />
            </Card>
          )
        }
      </Steady>
      {nextCursor && (
        <Notice kind="warning" className="mt-3">
          Only the first {plural(MOST_LANES, "lane")} are shown. Release the claims that are no longer worked
          on.
        </Notice>
      )}
    </>
  );
}

/** What the table and the graph share: the filters, and every state but the full one. */
export function FilteredLanes({ children }: { children: Draw }): ReactNode {
  const work = useWork();
  return (
    <div className={work.data ? undefined : "rounded-lg border bg-surface"}>
      <Loaded query={work}>{(data) => <Filtered work={data}>{children}</Filtered>}</Loaded>
    </div>
  );
}
