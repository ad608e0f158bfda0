"use client";

import { ArrowDown, MessageSquare } from "lucide-react";
import { type ReactNode, useEffect, useMemo, useRef } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { EmptyState, Loaded } from "@/components/ui/states";
import type { SessionDetail } from "@/lib/sessions/views";
import type { Outline } from "@/lib/transcripts/outline/model";
import { termsOf } from "@/lib/transcripts/terms";
import { useItems } from "./data/use-items";
import { useOutline } from "./data/use-outline";
import { FindBox } from "./find-box";
import { type Direction, landmarksOf, nextOf } from "./landmarks";
import { SessionMap } from "./map";
import { RowView } from "./parts/row";
import { itemsOf, shownAt, toRows } from "./rows";
import { Toolbar } from "./toolbar";
import { usePlace } from "./use-place";
import { useView } from "./use-view";
import { ViewingContext } from "./viewing";

const IN_A_TURN = new Set(["working", "waiting", "stuck"]);

function Conversation({ session, outline }: { session: SessionDetail; outline: Outline }): ReactNode {
  const { target, q, open, setQ, toggle, mark, unfold } = usePlace(outline);
  const total = outline.marks.length;
  const terms = useMemo(() => termsOf(q), [q]);
  const rows = useMemo(() => toRows(outline, open), [outline, open]);
  const landmarks = useMemo(() => landmarksOf(outline), [outline]);
  const view = useView(rows, total, target ?? (IN_A_TURN.has(session.presence) ? "end" : null), terms);
  const drawn = view.drawn.flatMap(({ index: place }) => (rows[place] ? { place, row: rows[place] } : []));
  const { items, error, retry } = useItems(
    session.id,
    drawn.flatMap(({ row }) => itemsOf(row)),
  );
  const [first, last] = view.seen;
  const live = session.presence !== "offline";

  // A transcript that fits the page sends no scroll event to say that its reader is at the end.
  const untouched = useRef(true);
  const loaded =
    drawn.length === rows.length && drawn.every(({ row }) => itemsOf(row).every((index) => items.has(index)));
  useEffect(() => {
    const box = view.scroller.current;
    if (untouched.current && loaded && view.held === null && box && box.scrollHeight <= box.clientHeight)
      view.hold("end");
  });

  function reveal(index: number): void {
    const shown = shownAt(outline, index);
    unfold(shown);
    mark(shown);
    view.hold(shown);
  }

  function step(places: readonly number[], direction: Direction): void {
    const onTarget = target !== null && (view.held === target || (target >= first && target <= last));
    const next = nextOf(places, onTarget ? target : first - (direction === 1 ? 1 : 0), direction);
    if (next !== undefined) reveal(next);
  }

  function leaveFor(end: 0 | "end"): void {
    mark(null);
    view.hold(end);
  }

  const viewing = {
    session,
    outline,
    terms,
    target,
    open,
    mark,
    toggle,
  };
  return (
    <ViewingContext value={viewing}>
      <Toolbar landmarks={landmarks} step={step} leaveFor={leaveFor}>
        <FindBox q={q} from={first} onFind={setQ} step={step} reveal={reveal} />
      </Toolbar>
      <SessionMap landmarks={landmarks} seen={view.seen} reveal={reveal} goTo={view.hold} />
      <div className="relative min-h-0 flex-1">
        <section
          ref={view.scroller}
          aria-label="Transcript"
          // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
          tabIndex={0}
          onScroll={view.onScroll}
          onClickCapture={() => {
            // What unfolds must stay under the pointer.
            untouched.current = false;
            view.hold(null);
          }}
          className="absolute inset-0 overflow-y-auto overscroll-contain -outline-offset-2 [overflow-anchor:none]"
        >
          <div className="mx-auto max-w-4xl overflow-clip px-2 sm:px-4" style={{ height: view.height }}>
            <div style={{ transform: `translateY(${view.drawn[0]?.start ?? 0}px)` }}>
              {drawn.map(({ place, row }) => (
                <div
                  key={row.key}
                  ref={view.measure}
                  data-index={place}
                  aria-current={(row.kind === "item" && row.index === target) || undefined}
                  className="group/row flow-root"
                >
                  <RowView row={row} item={items.get(row.index)} result={items.get(itemsOf(row)[1] ?? -1)} />
                </div>
              ))}
            </div>
          </div>
        </section>
        {live && view.held !== "end" && last < total - 1 && (
          <Button
            size="sm"
            icon={ArrowDown}
            className="absolute right-4 bottom-3 shadow-md"
            onClick={() => leaveFor("end")}
          >
            Follow
          </Button>
        )}
      </div>
      {error && (
        <Notice
          kind="error"
          className="m-2"
          action={
            <Button size="sm" onClick={retry}>
              Try again
            </Button>
          }
        >
          {error.message}
        </Notice>
      )}
    </ViewingContext>
  );
}

/** Fills the column that it is put in. */
export function Transcript({ session }: { session: SessionDetail }): ReactNode {
  return (
    <Loaded query={useOutline(session.id, session.seat.id)}>
      {(outline) =>
        outline.marks === "" ? (
          <EmptyState icon={MessageSquare} title="Nothing has been said in this session" />
        ) : (
          <Conversation session={session} outline={outline} />
        )
      }
    </Loaded>
  );
}
