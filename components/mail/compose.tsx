"use client";

import type { ReactNode } from "react";
import { useApi } from "@/components/data/use-api";
import { Dialog } from "@/components/ui/dialog";
import { Field, Input, Select, Textarea } from "@/components/ui/field";
import type { Addressee } from "@/lib/mail/people";
import type { SeatView } from "@/lib/seats/views";
import { EVERYONE } from "./looks";
import { SendForm } from "./send-form";
import { useDraft } from "./use-draft";

function TextFields({ draft, edit }: ReturnType<typeof useDraft>): ReactNode {
  return (
    <>
      <Field label="Subject">
        <Input
          required
          autoComplete="off"
          maxLength={1000}
          value={draft.subject}
          onChange={(event) => edit({ subject: event.target.value })}
        />
      </Field>
      <Field label="Message">
        <Textarea
          required
          rows={7}
          placeholder="Markdown works."
          value={draft.body}
          onChange={(event) => edit({ body: event.target.value })}
        />
      </Field>
    </>
  );
}

export function ComposeToSeat({ seat }: { seat: SeatView }): ReactNode {
  const editor = useDraft(`seat ${seat.id}`, seat.id);
  return (
    <SendForm label="New message" editor={editor} seat={seat}>
      <TextFields {...editor} />
    </SendForm>
  );
}

interface ComposeDialogProps {
  seats: readonly SeatView[];
  /** The id of the seat to suggest. */
  to: string | undefined;
  onSent(messageId: string): void;
  onClose(): void;
}

export function ComposeDialog({ seats, to = "", onSent, onClose }: ComposeDialogProps): ReactNode {
  const editor = useDraft("new", to);
  const { draft, edit } = editor;
  const people = useApi<{ people: Addressee[] }>("/mail/people", { topics: ["settings"] }).data?.people ?? [];
  return (
    <Dialog
      wide
      keepOnOutsideClick
      title="New message"
      description="To a seat, a person, or every seat."
      onClose={onClose}
    >
      <SendForm
        label="New message"
        editor={editor}
        seat={seats.find(({ id }) => id === draft.to)}
        onSent={onSent}
      >
        <Field label="To">
          <Select required value={draft.to} onChange={(event) => edit({ to: event.target.value })}>
            <option value="" disabled>
              Choose a recipient
            </option>
            <option value={EVERYONE}>Everyone (all seats)</option>
            <optgroup label="Seats">
              {seats.map(({ id, name }) => (
                <option key={id} value={id}>
                  {name}
                </option>
              ))}
            </optgroup>
            <optgroup label="People">
              {people.map(({ address, name }) => (
                <option key={address} value={address}>
                  {name}
                </option>
              ))}
            </optgroup>
          </Select>
        </Field>
        <TextFields {...editor} />
      </SendForm>
    </Dialog>
  );
}
