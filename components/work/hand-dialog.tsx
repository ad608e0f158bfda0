"use client";

import { type FormEvent, type ReactNode, useId, useState } from "react";
import { api } from "@/components/data/api";
import { useWrite } from "@/components/data/use-api";
import { mailHref } from "@/components/mail/place";
import { PRESENCE_LOOKS } from "@/components/seat/looks";
import { useRoster } from "@/components/team/use-roster";
import { Button, ButtonLink } from "@/components/ui/button";
import { WithCode } from "@/components/ui/code";
import { Dialog } from "@/components/ui/dialog";
import { Field, Select, Textarea } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { Loaded } from "@/components/ui/states";
import type { SeatView } from "@/lib/seats/views";
import { inNaturalOrder, repoOfRef } from "@/lib/work/refs";
import type { Candidate, HandedIssue } from "@/lib/work/views";

/** Lower is a better taker: there to answer, without a lane, and with room in its context. */
function burdenOf({ presence, lane, health }: SeatView): number {
  const away = presence === "idle" ? 0 : presence === "working" ? 1 : 8;
  return away + (lane ? 4 : 0) + (!health.past && ["orange", "red"].includes(health.level) ? 2 : 0);
}

function SeatOptions({ label, seats }: { label: string; seats: readonly SeatView[] }): ReactNode {
  return (
    seats.length > 0 && (
      <optgroup label={label}>
        {seats.map(({ id, name, presence, lane }) => (
          <option key={id} value={id}>
            {name} ({PRESENCE_LOOKS[presence].label.toLowerCase()}, {lane ? "on a lane" : "no lane"})
          </option>
        ))}
      </optgroup>
    )
  );
}

function Fields({ seats, repo }: { seats: readonly SeatView[]; repo: string }): ReactNode {
  // Ordered once, so that neither the choice nor the open list moves with the team.
  const [order] = useState(() =>
    seats
      .filter(({ benched }) => !benched)
      .sort((a, b) => burdenOf(a) - burdenOf(b) || inNaturalOrder(a.name, b.name)),
  );
  const own = order.filter(({ project }) => project.repo === repo);
  const [chosen, setChosen] = useState(own[0]?.id ?? "");
  const wake = seats.find(({ id }) => id === chosen)?.wake;
  return (
    <>
      <Field
        label="Seat"
        error={order.length === 0 ? "No seat can take work. Take one off the bench first." : null}
        hint={wake && <WithCode text={`Wake ${wake.state}. ${wake.reason}`} />}
      >
        <Select
          name="seat"
          required
          autoFocus
          value={chosen}
          onChange={({ target }) => setChosen(target.value)}
        >
          <option value="" disabled>
            Choose a seat
          </option>
          <SeatOptions label={`In ${repo}`} seats={own} />
          <SeatOptions label="In other repositories" seats={order.filter((seat) => !own.includes(seat))} />
        </Select>
      </Field>
      <Field label="Note">
        <Textarea name="note" rows={3} maxLength={4000} placeholder="Optional" />
      </Field>
    </>
  );
}

export function HandDialog({
  issue: { ref, title },
  onClose,
}: {
  issue: Candidate;
  onClose(): void;
}): ReactNode {
  const form = useId();
  const roster = useRoster();
  const hand = useWrite((fields: object) => api<HandedIssue>("POST", "/work/hand", { ...fields, ref }));

  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    hand.mutate(Object.fromEntries(new FormData(event.currentTarget)));
  }

  const sent = hand.data;
  const footer = sent ? (
    <>
      <ButtonLink href={mailHref({ thread: sent.messageId })}>Open the task</ButtonLink>
      <Button key="done" autoFocus variant="primary" onClick={onClose}>
        Done
      </Button>
    </>
  ) : (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button type="submit" form={form} variant="primary" busy={hand.isPending} disabled={!roster.data}>
        Send the task
      </Button>
    </>
  );
  return (
    <Dialog
      keepOnOutsideClick={!sent}
      title={`Hand ${ref} to a seat`}
      description={title}
      footer={footer}
      onClose={onClose}
    >
      {sent ? (
        <Notice kind={sent.notice ? "warning" : "success"}>
          Sent to {sent.seat}. {sent.notice} The issue returns to the list if the task is rejected, or not
          started within a day.
        </Notice>
      ) : (
        <form id={form} onSubmit={submit} className="grid gap-4">
          <Loaded query={roster}>{(seats) => <Fields seats={seats} repo={repoOfRef(ref)} />}</Loaded>
          {hand.error && <Notice kind="error">{hand.error.message}</Notice>}
        </form>
      )}
    </Dialog>
  );
}
