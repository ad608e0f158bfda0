"use client";

import type { ReactNode } from "react";
import { Select, Textarea } from "@/components/ui/field";
import { clip } from "@/lib/core/text";
import type { PartyView, ThreadMessage } from "@/lib/mail/threads/views";
import type { SeatView } from "@/lib/seats/views";
import { EVERYONE } from "./looks";
import { SendForm } from "./send-form";
import { useDraft } from "./use-draft";

/** A script is found by its name alone. */
const addressOf = ({ id, name, kind }: PartyView): string => (kind === "script" ? name : id);

/** Names by address, starting with whoever a reply most likely goes to. */
function partiesOf(messages: readonly ThreadMessage[]): Map<string, string> {
  const parties = new Map<string, string>();
  for (const { from, to, recipients, mine } of messages) {
    if (!mine.sent && from.kind !== "system") parties.set(addressOf(from), from.name);
    if (to === EVERYONE) parties.set(EVERYONE, "everyone");
    else if (!mine.received || mine.sent)
      for (const party of recipients) parties.set(addressOf(party), party.name);
  }
  return parties;
}

interface ReplyProps {
  threadId: string;
  subject: string;
  /** Newest first. */
  messages: readonly ThreadMessage[];
  seats: readonly SeatView[];
}

export function Reply({ threadId, subject, messages, seats }: ReplyProps): ReactNode {
  const parties = [...partiesOf(messages)];
  const editor = useDraft(`thread ${threadId}`, parties[0]?.[0] ?? "");
  const { draft, edit } = editor;
  if (parties.length === 0) return null;
  const given = {
    subject: clip(/^re:/i.test(subject) ? subject : `Re: ${subject}`, 1000),
    partOfThread: threadId,
    inReplyTo: messages.find(({ from, mine }) => mine.received && addressOf(from) === draft.to)?.id,
  };
  const recipient = (
    <Select
      aria-label="Reply to"
      className="max-w-56"
      value={draft.to}
      onChange={(event) => edit({ to: event.target.value })}
    >
      {parties.map(([address, name]) => (
        <option key={address} value={address}>
          To {name}
        </option>
      ))}
    </Select>
  );
  return (
    <div className="border-t p-4">
      <SendForm
        label="Reply"
        editor={editor}
        seat={seats.find(({ id }) => id === draft.to)}
        given={given}
        recipient={recipient}
      >
        <Textarea
          required
          aria-label="Your reply"
          placeholder="Write a reply"
          rows={2}
          className="field-sizing-content max-h-64 min-h-14"
          value={draft.body}
          onChange={(event) => edit({ body: event.target.value })}
        />
      </SendForm>
    </div>
  );
}
