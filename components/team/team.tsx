"use client";

import { Users } from "lucide-react";
import type { ReactNode } from "react";
import { useMe } from "@/components/data/me";
import { NeedsYou } from "@/components/needs/needs-you";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { PageHeader } from "@/components/ui/page-header";
import { EmptyState, Loaded } from "@/components/ui/states";
import { PauseSwitch } from "@/components/wake/pause";
import type { NeedList } from "@/lib/needs/views";
import { summariseTeam } from "@/lib/seats/summary";
import { Seats } from "./seats";
import { TeamNotices } from "./team-notices";
import { useRoster } from "./use-roster";

function NoSeats(): ReactNode {
  const { isAdmin } = useMe();
  const watch = (
    <ButtonLink href="/settings/sources" variant="primary">
      Choose folders to watch
    </ButtonLink>
  );
  return (
    <Card flush>
      <EmptyState icon={Users} title="No agents yet" action={isAdmin && watch}>
        An agent appears here as soon as one of its transcripts is in a watched folder.
        {!isAdmin && " An admin chooses the folders."}
      </EmptyState>
    </Card>
  );
}

interface TeamProps {
  /** As text, which React passes to the browser many times faster than as objects. */
  seatsJson: string | undefined;
  needs: NeedList;
}

export function Team({ seatsJson, needs }: TeamProps): ReactNode {
  const roster = useRoster(seatsJson);
  const all = roster.data ?? [];
  return (
    <>
      <PageHeader
        title="Team"
        summary={all.length > 0 && summariseTeam(all)}
        actions={all.length > 0 && <PauseSwitch />}
      />
      <TeamNotices />
      {roster.data?.length !== 0 && <NeedsYou first={needs} />}
      <div className={roster.data ? undefined : "rounded-lg border bg-surface"}>
        <Loaded query={roster}>
          {(seats) => (seats.length > 0 ? <Seats seats={seats} /> : <NoSeats />)}
        </Loaded>
      </div>
    </>
  );
}
