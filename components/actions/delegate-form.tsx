"use client";

import { type FormEvent, type ReactNode, useState } from "react";
import { Field, Textarea } from "@/components/ui/field";
import { completeCheckpointSchema } from "@/lib/checkpoints/fields";
import type { CheckpointDraft } from "@/lib/checkpoints/views";
import type { Delegation } from "@/lib/delegation/fields";
import type { Choice, Receivers } from "./delegate-choice";
import { DelegateReceiver } from "./delegate-receiver";

const PARTS: Record<keyof CheckpointDraft, { label: string; hint?: string }> = {
  completedWork: { label: "Completed work" },
  remainingTasks: { label: "Remaining tasks" },
  keyContext: { label: "Key context" },
  files: { label: "File list", hint: "One path a line." },
  blockers: { label: "Blockers", hint: "Optional." },
};

interface Props {
  id: string;
  draft: CheckpointDraft;
  receivers: Receivers;
  choice: Choice;
  onChoose(change: Partial<Choice>): void;
  onSend(delegation: Delegation): void;
}

export function DelegateForm({ id, draft, receivers, choice, onChoose, onSend }: Props): ReactNode {
  const [faults, setFaults] = useState<Record<string, string | undefined>>({});

  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const form = event.currentTarget;
    const {
      mode: _,
      to = "",
      files = "",
      ...parts
    } = Object.fromEntries(new FormData(form)) as Record<string, string>;
    const { data, error } = completeCheckpointSchema.safeParse({ ...parts, files: files.split("\n") });
    const { mode, harness } = choice;
    const found = [
      ...(to || mode !== "seat" ? [] : [["to", "Choose the seat that takes the work over."]]),
      ...(error?.issues ?? []).map(({ path, message }) => [String(path[0]), message]),
    ];
    setFaults(Object.fromEntries(found));
    if (data && found.length === 0)
      onSend({
        mode,
        to: to.trim() || undefined,
        harness: mode === "fresh" ? harness : undefined,
        checkpoint: data,
      });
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
      <DelegateReceiver receivers={receivers} choice={choice} fault={faults.to} onChange={onChoose} />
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
