"use client";

import clsx from "clsx";
import { ArrowDown, ArrowUp, MessageSquare } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useLayoutEffect, useMemo, useRef } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { EmptyState, Loaded } from "@/components/ui/states";
import type { SessionView } from "@/lib/sessions/views";
import { Block } from "./block";
import { toBlocks } from "./blocks";
import { type Move, type Stretch, useTranscript } from "./use-transcript";

const NEAR_END_PX = 80;

function LoadWhenNear({ onNear }: { onNear(): void }): ReactNode {
  const marker = useRef<HTMLParagraphElement>(null);
  const near = useEffectEvent(onNear);
  useEffect(() => {
    const observer = new IntersectionObserver(([entry]) => entry?.isIntersecting && near(), {
      rootMargin: "800px",
    });
    if (marker.current) observer.observe(marker.current);
    return () => observer.disconnect();
  }, []);
  return (
    <p ref={marker} role="status" className="py-4 text-center text-muted">
      Loading more…
    </p>
  );
}

/** A reader who has scrolled to the end of a live session stays there as it grows. */
function useStayAtEnd({ items, atEnd }: Stretch): { current: boolean } {
  const pinned = useRef(false);
  useEffect(() => {
    const note = (): void => {
      pinned.current = atEnd && document.documentElement.scrollHeight - scrollY - innerHeight < NEAR_END_PX;
    };
    addEventListener("scroll", note, { passive: true });
    return () => removeEventListener("scroll", note);
  }, [atEnd]);
  useLayoutEffect(() => {
    if (pinned.current && items.length > 0) scrollTo(0, document.documentElement.scrollHeight);
  }, [items]);
  return pinned;
}

function Conversation({ stretch, go }: { stretch: Stretch; go(move: Move): Promise<unknown> }): ReactNode {
  const { items, atEnd } = stretch;
  const blocks = useMemo(() => toBlocks(items), [items]);
  const pinned = useStayAtEnd(stretch);
  const atStart = (items[0]?.index ?? 0) === 0;

  async function jump(to: "start" | "end"): Promise<void> {
    if (!(to === "start" ? atStart : atEnd)) await go(to);
    pinned.current = to === "end";
    scrollTo(0, to === "end" ? document.documentElement.scrollHeight : 0);
  }

  if (items.length === 0)
    return <EmptyState icon={MessageSquare} title="Nothing has been said in this session" />;
  return (
    <div className="grid grid-cols-1 gap-2">
      {!atStart && (
        <Button className="justify-self-center" size="sm" onClick={() => go("earlier")}>
          Show earlier
        </Button>
      )}
      {blocks.map((block) => (
        <div
          key={block.index}
          className={clsx("first:*:mt-0", block.sidechain && "ml-1 border-line-strong border-l-2 pl-3")}
          title={block.sidechain ? "A sub-agent's work" : undefined}
        >
          <Block block={block} />
        </div>
      ))}
      {!atEnd && <LoadWhenNear key={stretch.resumeCursor} onNear={() => go("later")} />}
      <div className="fixed right-4 bottom-4 z-20 grid gap-1.5">
        <Button
          icon={ArrowUp}
          aria-label="Jump to the start"
          title="Jump to the start"
          className="shadow-sm"
          onClick={() => jump("start")}
        />
        <Button
          icon={ArrowDown}
          aria-label="Jump to the end"
          title="Jump to the end"
          className="shadow-sm"
          onClick={() => jump("end")}
        />
      </div>
    </div>
  );
}

export function Transcript({ session }: { session: SessionView }): ReactNode {
  const query = useTranscript(session.id, session.seat.id);
  const retry = (
    <Button size="sm" onClick={() => query.go("later")}>
      Try again
    </Button>
  );
  return (
    <Card>
      <Loaded query={query}>{(stretch) => <Conversation stretch={stretch} go={query.go} />}</Loaded>
      {query.data && query.error && (
        <Notice kind="error" className="mt-3" action={retry}>
          {query.error.message}
        </Notice>
      )}
    </Card>
  );
}
