"use client";

import { BellOff, Bot, ChevronsUp, SquareTerminal, Undo2, User } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { api } from "@/components/data/api";
import { useMe } from "@/components/data/me";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Markdown } from "@/components/ui/markdown";
import { Ago } from "@/components/ui/time";
import type { ThreadMessage } from "@/lib/mail/threads/views";
import { Commitments } from "./commitments";
import { nameOf } from "./looks";
import { Recipients } from "./recipients";
import { Task } from "./task";

function Retract({ id }: { id: string }): ReactNode {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Button variant="ghost" size="sm" icon={Undo2} onClick={() => setAsking(true)}>
        Retract
      </Button>
      {asking && (
        <ConfirmDialog
          title="Retract this message?"
          description="Its text is hidden from everyone, and a task that nobody has started is cancelled. An agent that has read it is not told."
          action="Retract"
          send={() => api("DELETE", `/messages/${id}`)}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}

/** Its subject is shown only where it says more than the thread's. */
export function Message({ message, subject }: { message: ThreadMessage; subject: string }): ReactNode {
  const { id, from, to, priority, retracted, task, mine } = message;
  const { mayAct } = useMe();
  const Icon = from.kind === "seat" ? Bot : from.kind === "person" ? User : SquareTerminal;
  const ownSubject =
    !retracted && message.subject !== subject && message.subject.replace(/^re: */i, "") !== subject;
  return (
    <article className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-3 gap-y-1.5 px-4 py-4">
      <span className="grid size-7 place-items-center rounded-full border bg-subtle text-muted">
        <Icon role="img" aria-label={from.kind} className="size-3.5" />
      </span>
      <header className="flex min-h-7 flex-wrap items-center gap-x-2 gap-y-1">
        <p className="min-w-0 text-muted wrap-anywhere">
          {from.kind === "seat" ? (
            <Link
              href={`/seats/${from.id}`}
              prefetch={false}
              className="font-semibold text-ink hover:underline"
            >
              {from.name}
            </Link>
          ) : (
            <span className="font-semibold text-ink">{from.name}</span>
          )}{" "}
          to {mine.received ? "you" : nameOf(to)} · <Ago at={message.sentAt} />
        </p>
        {priority === "high" && (
          <Badge tone="orange" icon={ChevronsUp}>
            High priority
          </Badge>
        )}
        {priority === "low" && <Badge>Low priority</Badge>}
        {message.handover ? (
          <Badge tone="accent">Handover</Badge>
        ) : (
          message.quiet && <Badge icon={BellOff}>Quiet</Badge>
        )}
        {mayAct && mine.sent && !retracted && (
          <span className="ml-auto">
            <Retract id={id} />
          </span>
        )}
      </header>
      <div className="col-span-2 grid max-w-3xl grid-cols-1 gap-3 sm:col-span-1 sm:col-start-2">
        {ownSubject && <p className="font-medium wrap-anywhere">{message.subject}</p>}
        {retracted ? (
          <p className="text-muted italic">Retracted by its sender.</p>
        ) : (
          <Markdown text={message.body} />
        )}
        {task && <Task id={id} task={task} />}
        <Commitments commitments={message.commitments} />
        <Recipients recipients={message.recipients} />
      </div>
    </article>
  );
}
