"use client";

import { SearchX, Users } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useMe } from "@/components/data/me";
import { describeAgent } from "@/components/seat/looks";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Input } from "@/components/ui/field";
import { PageHeader } from "@/components/ui/page-header";
import { EmptyState, Loaded, LoadMore } from "@/components/ui/states";
import { PauseSwitch } from "@/components/wake/pause";
import { laneLabel } from "@/lib/seats/lane-label";
import { summariseTeam } from "@/lib/seats/summary";
import type { SeatView } from "@/lib/seats/views";
import { Roster } from "./roster";
import { TeamNotices } from "./team-notices";
import { useRoster } from "./use-roster";

/** Fewer are read faster than they are filtered. */
const FILTER_FROM = 8;

function matches(seat: SeatView, filter: string): boolean {
  const { name, project, presence, health, lane } = seat;
  const text = [
    name,
    describeAgent(seat),
    project.name,
    presence,
    health.level,
    seat.wake.state,
    seat.benched ? "benched" : null,
    lane && laneLabel(lane),
    lane?.github?.title,
  ]
    .join(" ")
    .toLowerCase();
  return filter
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}

function NoSeats(): ReactNode {
  const { isAdmin } = useMe();
  const watch = (
    <ButtonLink href="/settings/sources" variant="primary">
      Choose folders to watch
    </ButtonLink>
  );
  return (
    <EmptyState icon={Users} title="No agents yet" action={isAdmin && watch}>
      An agent appears here as soon as one of its transcripts is in a watched folder.
      {!isAdmin && " An admin chooses the folders."}
    </EmptyState>
  );
}

export function Team(): ReactNode {
  const roster = useRoster();
  const [filter, setFilter] = useState("");
  const all = roster.data ?? [];
  const shown = all.filter((seat) => matches(seat, filter));
  return (
    <>
      <PageHeader
        title="Team"
        summary={all.length > 0 && summariseTeam(all)}
        actions={
          <>
            {all.length > 0 && <PauseSwitch className="sm:mr-3" />}
            {(all.length >= FILTER_FROM || filter) && (
              <Input
                type="search"
                aria-label="Filter seats"
                placeholder="Filter seats"
                value={filter}
                onChange={(event) => setFilter(event.target.value)}
                className="sm:w-52"
              />
            )}
          </>
        }
      />
      <TeamNotices seats={all} />
      <Card flush>
        <Loaded query={roster}>
          {() => {
            if (all.length === 0) return <NoSeats />;
            return shown.length > 0 ? (
              <Roster seats={shown} />
            ) : (
              <EmptyState icon={SearchX} title="No seat matches the filter" />
            );
          }}
        </Loaded>
        <LoadMore list={roster} />
      </Card>
    </>
  );
}
