"use client";

import { Send } from "lucide-react";
import type { FormEvent, KeyboardEvent, ReactNode } from "react";
import { api } from "@/components/data/api";
import { useWrite } from "@/components/data/use-api";
import { Button } from "@/components/ui/button";
import { Select } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import type { SeatView } from "@/lib/seats/views";
import type { useDraft } from "./use-draft";
import { WakeOutlook } from "./wake-outlook";

interface SendFormProps {
  label: string;
  editor: ReturnType<typeof useDraft>;
  /** The recipient, if that is a seat. */
  seat: SeatView | undefined;
  /** Arguments of the message that its writer does not choose. */
  given?: object;
  /** Stands before the options. */
  recipient?: ReactNode;
  onSent?(messageId: string): void;
  children: ReactNode;
}

function Option(props: {
  label: string;
  hint: string;
  checked: boolean;
  onChange(checked: boolean): void;
}): ReactNode {
  return (
    <label title={props.hint} className="flex h-8 cursor-pointer items-center gap-1.5 px-1">
      <input
        type="checkbox"
        className="size-3.5 accent-accent"
        checked={props.checked}
        onChange={(event) => props.onChange(event.target.checked)}
      />
      {props.label}
    </label>
  );
}

function sendOnShortcut(event: KeyboardEvent<HTMLFormElement>): void {
  if (event.key === "Enter" && (event.metaKey || event.ctrlKey)) event.currentTarget.requestSubmit();
}

/** What a new message and a reply have in common. */
export function SendForm({
  label,
  editor,
  seat,
  given,
  recipient,
  onSent,
  children,
}: SendFormProps): ReactNode {
  const { draft, edit, clear } = editor;
  const send = useWrite(async () => {
    const { task, quiet, ...fields } = draft;
    const message = { ...fields, task: task ? {} : undefined, wakeSuppressed: quiet || undefined, ...given };
    const { messageId } = await api<{ messageId: string }>("POST", "/messages", message);
    clear();
    return messageId;
  });

  function submit(event: FormEvent): void {
    event.preventDefault();
    if (!send.isPending) send.mutate(undefined, { onSuccess: (messageId) => onSent?.(messageId) });
  }

  return (
    <form aria-label={label} onSubmit={submit} onKeyDown={sendOnShortcut} className="grid grid-cols-1 gap-3">
      {children}
      <div className="flex flex-wrap items-center gap-2">
        {recipient}
        <Select
          aria-label="Priority"
          value={draft.priority}
          onChange={(event) => edit({ priority: event.target.value })}
        >
          <option value="low">Low priority</option>
          <option value="normal">Normal priority</option>
          <option value="high">High priority</option>
        </Select>
        <Option
          label="As a task"
          hint="Its recipient accepts it and reports how it ends."
          checked={draft.task}
          onChange={(task) => edit({ task })}
        />
        <Option
          label="Quietly"
          hint="Wakes nobody."
          checked={draft.quiet}
          onChange={(quiet) => edit({ quiet })}
        />
      </div>
      {send.error && <Notice kind="error">{send.error.message}</Notice>}
      <div className="flex items-center justify-end gap-4">
        {draft.to && <WakeOutlook draft={draft} seat={seat} />}
        <Button type="submit" variant="primary" icon={Send} busy={send.isPending} title="Ctrl or ⌘ + Enter">
          Send
        </Button>
      </div>
    </form>
  );
}
