"use client";

import clsx from "clsx";
import { MessagesSquare, SquarePen } from "lucide-react";
import Link from "next/link";
import { useSearchParams } from "next/navigation";
import { type ReactNode, useState } from "react";
import { useMe } from "@/components/data/me";
import { useRoster } from "@/components/team/use-roster";
import { Button } from "@/components/ui/button";
import { Select } from "@/components/ui/field";
import { PageHeader } from "@/components/ui/page-header";
import { Segmented } from "@/components/ui/segmented";
import { EmptyState } from "@/components/ui/states";
import type { SeatView } from "@/lib/seats/views";
import { ComposeDialog } from "./compose";
import { boxesOf, boxWithin, mailHref, type Place, readPlace } from "./place";
import { Thread } from "./thread";
import { ThreadList } from "./thread-list";
import { useOwnUnread } from "./use-mail";

const go = (place: Partial<Place>): void => history.pushState(null, "", mailHref(place));

function Filters({ place, seats }: { place: Place; seats: readonly SeatView[] }): ReactNode {
  const { of, box } = place;
  const choose = (next: string | null): void =>
    go({ ...place, of: next, box: next === "me" ? "inbox" : boxWithin(next, box) });
  return (
    <div className="flex min-h-12 shrink-0 flex-wrap items-center gap-2 border-b px-3 py-2">
      <Select
        aria-label="Whose mail"
        className="flex-1 basis-36"
        value={of ?? ""}
        onChange={(event) => choose(event.target.value || null)}
      >
        <option value="">Whole team</option>
        <option value="me">Mine</option>
        {of && of !== "me" && !seats.some(({ name }) => name === of) && <option value={of}>{of}</option>}
        <optgroup label="Seats">
          {seats.map(({ id, name }) => (
            <option key={id} value={name}>
              {name}
            </option>
          ))}
        </optgroup>
      </Select>
      <div className={clsx("max-w-full overflow-x-auto", of && "w-full *:flex *:*:flex-auto *:*:px-1.5")}>
        <Segmented
          label="Show"
          value={box}
          options={boxesOf(of)}
          onChange={(next) => go({ ...place, box: boxWithin(of, next) })}
        />
      </div>
    </div>
  );
}

export function Mail(): ReactNode {
  const place = readPlace(useSearchParams());
  const { mayAct } = useMe();
  const unread = useOwnUnread();
  const seats = (useRoster().data ?? []).toSorted((a, b) => a.name.localeCompare(b.name));
  const [composing, setComposing] = useState(false);
  const summary =
    unread > 0 ? (
      <Link href={mailHref({ of: "me", box: "unread" })} className="link">
        {unread} unread for you
      </Link>
    ) : (
      "Nothing unread for you."
    );
  const compose = mayAct && (
    <Button variant="primary" icon={SquarePen} className="max-sm:flex-1" onClick={() => setComposing(true)}>
      New message
    </Button>
  );
  return (
    <>
      <div className={clsx(place.thread && "max-lg:hidden")}>
        <PageHeader title="Mail" summary={summary} actions={compose} />
      </div>
      <div className="grid grid-cols-1 overflow-clip rounded-lg border bg-surface lg:h-[calc(100dvh-8.125rem-var(--banner))] lg:min-h-96 lg:grid-cols-[25rem_minmax(0,1fr)] lg:grid-rows-1">
        <section
          aria-label="Threads"
          className={clsx("flex min-h-0 flex-col lg:border-r", place.thread && "max-lg:hidden")}
        >
          <Filters place={place} seats={seats} />
          <div className="min-h-0 lg:overflow-y-auto">
            <ThreadList place={place} />
          </div>
        </section>
        {place.thread ? (
          <Thread
            key={place.thread}
            id={place.thread}
            back={mailHref({ ...place, thread: null })}
            seats={seats}
          />
        ) : (
          <div className="self-center max-lg:hidden">
            <EmptyState icon={MessagesSquare} title="No thread is open">
              Opening one marks only your own mail read, never an agent's.
            </EmptyState>
          </div>
        )}
      </div>
      {composing && (
        <ComposeDialog
          seats={seats}
          to={seats.find(({ name }) => name === place.of)?.id}
          onClose={() => setComposing(false)}
          onSent={(thread) => {
            setComposing(false);
            go({ ...place, thread });
          }}
        />
      )}
    </>
  );
}
