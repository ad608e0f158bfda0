"use client";

import clsx from "clsx";
import { ChevronsUp, Inbox } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Badge, StateBadge } from "@/components/ui/badge";
import { Rows } from "@/components/ui/rows";
import { EmptyState } from "@/components/ui/states";
import { Ago } from "@/components/ui/time";
import type { ThreadBox, ThreadView } from "@/lib/mail/threads/views";
import { nameOf, READ_LOOKS, TASK_LOOKS } from "./looks";
import { mailHref, type Place } from "./place";
import { useThreads } from "./use-mail";

const NOTHING: Record<ThreadBox, string> = {
  all: "No mail yet",
  inbox: "The inbox is empty",
  sent: "Nothing has been sent",
  unread: "Nothing is unread",
  tasks: "No tasks",
  archived: "Nothing is archived",
};

function ThreadRow({ thread, href, open }: { thread: ThreadView; href: string; open: boolean }): ReactNode {
  const { subject, from, latest, count, unread, waiting, taskState } = thread;
  const Waiting = READ_LOOKS.unseen.icon;
  return (
    <Link
      href={href}
      scroll={false}
      prefetch={false}
      aria-current={open || undefined}
      className="relative grid grid-cols-1 gap-0.5 py-2.5 pr-4 pl-6 -outline-offset-2 hover:bg-subtle aria-[current]:bg-accent-soft"
    >
      {unread > 0 && (
        <span className="absolute top-4 left-2.5 size-2 rounded-full bg-accent">
          <span className="sr-only">Unread: </span>
        </span>
      )}
      <span className="flex items-center gap-2">
        <span className={clsx("truncate", unread > 0 ? "font-semibold" : "font-medium")}>{subject}</span>
        {thread.highPriority && (
          <ChevronsUp role="img" aria-label="High priority" className="size-3.5 shrink-0 text-orange" />
        )}
        <span className="ml-auto text-muted text-xs tabular-nums">
          <Ago at={latest.sentAt} short />
        </span>
      </span>
      <span className="truncate text-muted">{latest.snippet}</span>
      <span className="flex h-5 items-center gap-2 text-muted text-xs">
        <span className="mr-auto truncate">
          {(from.length > 1 ? from : [latest.from, latest.to])
            .map(nameOf)
            .join(from.length > 1 ? ", " : " → ")}
          {count > 1 && ` · ${count.toLocaleString()}`}
        </span>
        {waiting > unread && (
          <span className="flex shrink-0 items-center gap-1">
            <Waiting aria-hidden className="size-3" />
            Not read yet
          </span>
        )}
        {thread.handover && <Badge tone="accent">Handover</Badge>}
        {taskState && <StateBadge look={TASK_LOOKS[taskState]} />}
      </span>
    </Link>
  );
}

export function ThreadList({ place }: { place: Place }): ReactNode {
  const empty = (
    <EmptyState icon={Inbox} title={NOTHING[place.box]}>
      {place.box === "all" && "What agents and people write to each other appears here as it is sent."}
    </EmptyState>
  );
  return (
    <Rows list={useThreads(place)} empty={empty}>
      {(thread) => (
        <ThreadRow
          thread={thread}
          href={mailHref({ ...place, thread: thread.firstMessageId })}
          open={place.thread === thread.firstMessageId || place.thread === thread.id}
        />
      )}
    </Rows>
  );
}
