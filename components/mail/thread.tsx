"use client";

import { Archive, ArchiveRestore, ArrowLeft } from "lucide-react";
import { type ReactNode, useLayoutEffect, useRef } from "react";
import { api } from "@/components/data/api";
import { useMe } from "@/components/data/me";
import { type PagedList, useWrite } from "@/components/data/use-api";
import { Button, ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { Loaded } from "@/components/ui/states";
import type { ThreadMessage } from "@/lib/mail/threads/views";
import type { SeatView } from "@/lib/seats/views";
import { Message } from "./message";
import { Reply } from "./reply";
import { useMarkOwnRead, useThread } from "./use-mail";

/** Within this of the newest message, the pane follows what arrives. */
const FOLLOW_PX = 80;

function Heading({ subject, messages }: { subject: string; messages: readonly ThreadMessage[] }): ReactNode {
  const received = messages.filter(({ mine }) => mine.received);
  const archived = received.every(({ mine }) => mine.archived);
  const toggle = useWrite(async () => {
    for (const { id } of received) await api(archived ? "DELETE" : "POST", `/messages/${id}/archive`);
  });
  return (
    <header className="flex min-h-12 shrink-0 flex-wrap items-center gap-x-4 gap-y-2 border-b px-4 py-2">
      <h2 className="line-clamp-3 min-w-0 flex-1 font-semibold text-base wrap-anywhere">{subject}</h2>
      {received.length > 0 && (
        <Button
          size="sm"
          icon={archived ? ArchiveRestore : Archive}
          busy={toggle.isPending}
          onClick={() => toggle.mutate()}
        >
          {archived ? "Move to inbox" : "Archive"}
        </Button>
      )}
      {toggle.error && (
        <Notice kind="error" className="w-full">
          {toggle.error.message}
        </Notice>
      )}
    </header>
  );
}

interface ConversationProps {
  list: PagedList<ThreadMessage>;
  /** Newest first. */
  messages: ThreadMessage[];
  seats: readonly SeatView[];
}

function Conversation({ list, messages, seats }: ConversationProps): ReactNode {
  const { mayAct } = useMe();
  const [latest] = messages;
  const subject = messages.findLast(({ retracted }) => !retracted)?.subject ?? "Retracted";
  const pane = useRef<HTMLElement>(null);
  const following = useRef(true);
  useMarkOwnRead(messages);
  const latestId = latest?.id;
  useLayoutEffect(() => {
    const newest = pane.current?.lastElementChild;
    if (latestId && following.current && newest instanceof HTMLElement)
      pane.current?.scrollTo({ top: newest.offsetTop });
  }, [latestId]);

  return (
    <>
      <Heading subject={subject} messages={messages} />
      <section
        ref={pane}
        aria-label="Messages"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls has to be reachable by keyboard
        tabIndex={0}
        onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
          following.current = scrollHeight - scrollTop - clientHeight < FOLLOW_PX;
        }}
        className="relative min-h-0 flex-1 divide-y -outline-offset-2 lg:overflow-y-auto"
      >
        {list.hasMore && (
          <div className="p-2 text-center">
            <Button variant="ghost" size="sm" busy={list.loadingMore} onClick={() => list.loadMore()}>
              Show earlier messages
            </Button>
          </div>
        )}
        {messages.toReversed().map((message) => (
          <Message key={message.id} message={message} subject={subject} />
        ))}
      </section>
      {mayAct && latest && (
        <Reply threadId={latest.threadId} subject={subject} messages={messages} seats={seats} />
      )}
    </>
  );
}

export function Thread({
  id,
  back,
  seats,
}: {
  id: string;
  back: string;
  seats: readonly SeatView[];
}): ReactNode {
  const list = useThread(id);
  return (
    <section aria-label="Thread" className="flex min-h-0 min-w-0 flex-col">
      <div className="border-b p-1.5 lg:hidden">
        <ButtonLink href={back} variant="ghost" icon={ArrowLeft}>
          Threads
        </ButtonLink>
      </div>
      <Loaded query={list}>
        {(messages) => <Conversation list={list} messages={messages} seats={seats} />}
      </Loaded>
    </section>
  );
}
