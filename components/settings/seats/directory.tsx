"use client";

import { Archive, Armchair, SearchX } from "lucide-react";
import { useSearchParams } from "next/navigation";
import { type ReactNode, useState } from "react";
import { setInAddress } from "@/components/data/address";
import { usePagedApi } from "@/components/data/use-api";
import { useTypedField } from "@/components/data/use-typed-field";
import { describeAgent } from "@/components/seat/looks";
import { Button, ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Input } from "@/components/ui/field";
import { Rows } from "@/components/ui/rows";
import { Segmented } from "@/components/ui/segmented";
import { EmptyState } from "@/components/ui/states";
import { hasWords } from "@/lib/core/words";
import type { DirectoryEntry } from "@/lib/seats/views";
import { ArchiveOldDialog } from "./archive-old-dialog";
import { SeatRow } from "./seat-row";

const PAGE_SIZE = 50;

function matches(seat: DirectoryEntry, filter: string): boolean {
  return hasWords(
    [seat.name, describeAgent({ ...seat, model: null }), seat.host, seat.dir, seat.project].join(" "),
    filter,
  );
}

function Empty({ filtered, archived }: { filtered: boolean; archived: boolean }): ReactNode {
  if (filtered)
    return (
      <EmptyState icon={SearchX} title="No seat matches">
        Try part of its name, folder or repository.
      </EmptyState>
    );
  return archived ? (
    <EmptyState icon={Archive} title="No archived seats">
      Archive a seat to take it off Team. Its transcripts, memories and mail stay.
    </EmptyState>
  ) : (
    <EmptyState
      icon={Armchair}
      title="No seats on Team"
      action={<ButtonLink href="/settings/sources">Choose folders to watch</ButtonLink>}
    >
      A seat appears as soon as one of its transcripts is in a watched folder.
    </EmptyState>
  );
}

export function SeatDirectory(): ReactNode {
  // It changes by what is done here, and a busy team's every event would fetch it again.
  const list = usePagedApi<DirectoryEntry>("/seat-directory?limit=5000", "seats", { topics: ["settings"] });
  const archived = useSearchParams().get("tab") === "archived";
  const { typed, type } = useTypedField("q");
  const [shown, setShown] = useState(PAGE_SIZE);
  const [tidying, setTidying] = useState(false);
  const all = list.data ?? [];
  const current = all.filter((seat) => !seat.archived);
  const found = list.data?.filter((seat) => seat.archived === archived && matches(seat, typed));
  const cut = (found?.length ?? 0) > shown;
  const rows = {
    ...list,
    path: `${archived} ${typed}`,
    data: found?.slice(0, shown),
    hasMore: cut || list.hasMore,
    loadMore: () => (cut ? setShown(shown + PAGE_SIZE * 4) : list.loadMore()),
  };
  const count = (size: number): string => (list.data ? ` ${size}` : "");
  return (
    <Card
      flush
      title="Seats"
      description="An archived seat returns to Team as soon as its agent works again."
      actions={
        <Button icon={Archive} disabled={current.length === 0} onClick={() => setTidying(true)}>
          Archive old seats
        </Button>
      }
    >
      <div className="flex flex-wrap items-center justify-between gap-2 border-b px-4 py-2.5">
        <Segmented
          label="Show"
          value={archived ? "archived" : "current"}
          options={{
            current: `On Team${count(current.length)}`,
            archived: `Archived${count(all.length - current.length)}`,
          }}
          onChange={(tab) => setInAddress({ tab: tab === "archived" ? tab : "" })}
        />
        <Input
          type="search"
          aria-label="Filter seats"
          placeholder="Filter seats"
          value={typed}
          onChange={({ target }) => type(target.value)}
          className="sm:w-56"
        />
      </div>
      <Rows list={rows} empty={<Empty filtered={typed.trim() !== ""} archived={archived} />}>
        {(seat) => <SeatRow seat={seat} all={all} />}
      </Rows>
      {tidying && <ArchiveOldDialog seats={current} onClose={() => setTidying(false)} />}
    </Card>
  );
}
