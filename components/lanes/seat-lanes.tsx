"use client";

import { ArrowRightLeft, Flag } from "lucide-react";
import Link from "next/link";
import { Fragment, type ReactNode, useState } from "react";
import { api, withQuery } from "@/components/data/api";
import { useMe } from "@/components/data/me";
import { seatPath } from "@/components/seat/looks";
import { Button } from "@/components/ui/button";
import { WithCode } from "@/components/ui/code";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Notice } from "@/components/ui/notice";
import { Ago } from "@/components/ui/time";
import type { ClaimView, CollisionView } from "@/lib/lanes/views";
import type { SeatView } from "@/lib/seats/views";

function SeatLinks({ names }: { names: readonly string[] }): ReactNode {
  return names.map((name, at) => (
    <Fragment key={name}>
      {at > 0 && ", "}
      <Link
        href={seatPath(name)}
        prefetch={false}
        className="font-medium text-ink underline underline-offset-2"
      >
        {name}
      </Link>
    </Fragment>
  ));
}

function ReleaseButton({ seat, lane, ghost }: { seat: SeatView; lane: string; ghost?: boolean }): ReactNode {
  const [asking, setAsking] = useState(false);
  if (!useMe().mayAct) return null;
  return (
    <>
      <Button
        size="sm"
        variant={ghost ? "ghost" : "secondary"}
        aria-label={`Release ${lane}`}
        onClick={() => setAsking(true)}
      >
        {ghost ? "Release" : "Release this seat"}
      </Button>
      {asking && (
        <ConfirmDialog
          title={`Take ${seat.name} off ${lane}?`}
          description="It is told by mail to stop that work. Its files stay as they are, and it can claim the lane again."
          action="Release"
          send={() => api("DELETE", withQuery(`/seats/${seat.id}/lane`, { lane }))}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}

function CollisionNotice({ seat, collision }: { seat: SeatView; collision: CollisionView }): ReactNode {
  const { lane, seats } = collision;
  return (
    <Notice kind="warning" className="mt-3" action={<ReleaseButton seat={seat} lane={lane} />}>
      <span className="font-medium">Lane collision</span> with{" "}
      <SeatLinks names={seats.filter((name) => name !== seat.name)} /> on {lane}. {seats[0]} was there first.{" "}
      <WithCode text="It clears when the seat that should leave is released, or calls `release_lane`." />
    </Notice>
  );
}

function ClaimLine({ seat, claim: { lane, from, to, at } }: { seat: SeatView; claim: ClaimView }): ReactNode {
  const Icon = from || to ? ArrowRightLeft : Flag;
  const other = to ?? from;
  return (
    <li className="flex min-h-7 min-w-0 items-center gap-1.5">
      <Icon aria-hidden className="size-3.5 shrink-0" />
      <span className="min-w-0 wrap-anywhere">
        <span className="text-ink">{lane}</span> {to ? "handed to" : from ? "from" : "claimed"}{" "}
        {other && <SeatLinks names={[other]} />} <Ago at={at} />
      </span>
      {!to && <ReleaseButton ghost seat={seat} lane={lane} />}
    </li>
  );
}

/** A seat's collisions, its claims, and the lanes that it has handed on. */
export function SeatLanes({ seat }: { seat: SeatView }): ReactNode {
  return (
    <>
      {seat.claims.length > 0 && (
        <ul aria-label="Claims" className="mt-2 flex flex-wrap gap-x-5 px-1 text-muted text-xs">
          {seat.claims.map((claim) => (
            <ClaimLine key={`${claim.lane} ${claim.state} ${claim.at}`} seat={seat} claim={claim} />
          ))}
        </ul>
      )}
      {seat.collisions.map((collision) => (
        <CollisionNotice key={collision.id} seat={seat} collision={collision} />
      ))}
    </>
  );
}
