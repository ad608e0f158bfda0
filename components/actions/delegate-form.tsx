"use client";

import { type FormEvent, type ReactNode, useState } from "react";
import { levelLook } from "@/components/health/looks";
import { PRESENCE_LOOKS } from "@/components/seat/looks";
import { Field, Select, Textarea } from "@/components/ui/field";
import { completeCheckpointSchema } from "@/lib/checkpoints/fields";
import type { CheckpointDraft } from "@/lib/checkpoints/views";
import type { SeatView } from "@/lib/seats/views";

export interface Delegation {
  to: string;
  checkpoint: CheckpointDraft;
}

const PARTS: Record<keyof CheckpointDraft, { label: string; hint?: string }> = {
  completedWork: { label: "Completed work" },
  remainingTasks: { label: "Remaining tasks" },
  keyContext: { label: "Key context" },
  files: { label: "File list", hint: "One path a line." },
  blockers: { label: "Blockers", hint: "Optional." },
};

function describeReceiver({ name, presence, health, connected, hooks }: SeatView): string {
  const level = health.past || health.level === "unknown" ? null : levelLook(health.level).label;
  const unreachable = !connected && hooks.state === "none";
  const facts = [PRESENCE_LOOKS[presence].label, level, unreachable && "not connected"].filter(Boolean);
  return `${name} (${facts.join(", ").toLowerCase()})`;
}

interface Props {
  id: string;
  draft: CheckpointDraft;
  receivers: SeatView[];
  onSend(delegation: Delegation): void;
}

export function DelegateForm({ id, draft, receivers, onSend }: Props): ReactNode {
  const [faults, setFaults] = useState<Record<string, string | undefined>>({});

  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const form = event.currentTarget;
    const {
      to = "",
      files = "",
      ...parts
    } = Object.fromEntries(new FormData(form)) as Record<string, string>;
    const { data, error } = completeCheckpointSchema.safeParse({ ...parts, files: files.split("\n") });
    const found = [
      ...(to ? [] : [["to", "Choose the seat that takes the work over."]]),
      ...(error?.issues ?? []).map(({ path, message }) => [String(path[0]), message]),
    ];
    setFaults(Object.fromEntries(found));
    if (to && data) onSend({ to, checkpoint: data });
    else form.querySelector<HTMLElement>(`[name="${found[0]?.[0]}"]`)?.focus();
  }

  return (
    <form
      id={id}
      noValidate
      onSubmit={submit}
      onInput={({ target }) => setFaults({ ...faults, [(target as HTMLInputElement).name]: undefined })}
      className="grid gap-4 sm:grid-cols-2"
    >
      <Field label="Send to" error={faults.to}>
        <Select name="to" defaultValue="" autoFocus>
          <option value="" disabled>
            Choose a seat
          </option>
          {receivers.map((seat) => (
            <option key={seat.id} value={seat.name}>
              {describeReceiver(seat)}
            </option>
          ))}
        </Select>
      </Field>
      {Object.entries(PARTS).map(([name, { label, hint }]) => {
        const value = draft[name as keyof CheckpointDraft];
        return (
          <div key={name} className={hint ? undefined : "sm:col-span-2"}>
            <Field label={label} hint={hint} error={faults[name]}>
              <Textarea
                name={name}
                rows={3}
                defaultValue={Array.isArray(value) ? value.join("\n") : value}
                placeholder={name === "blockers" ? undefined : "The record has nothing for this. Fill it in."}
                className="field-sizing-content max-h-40 min-h-18"
              />
            </Field>
          </div>
        );
      })}
    </form>
  );
}
