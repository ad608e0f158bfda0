"use client";

import { Ellipsis } from "lucide-react";
import Link from "next/link";
import { DropdownMenu } from "radix-ui";
import { type ReactNode, useState } from "react";
import { api } from "@/components/data/api";
import { useWrite } from "@/components/data/use-api";
import { describeAgent, seatPath } from "@/components/seat/looks";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { Ago } from "@/components/ui/time";
import { BenchedBadge } from "@/components/wake/bench";
import { plural } from "@/lib/core/text";
import type { DirectoryEntry } from "@/lib/seats/views";
import { MergeDialog } from "./merge-dialog";
import { RenameDialog } from "./rename-dialog";

export function SeatRow({ seat, all }: { seat: DirectoryEntry; all: readonly DirectoryEntry[] }): ReactNode {
  const { id, name, host, dir, project, sessions, lastActivityAt, benched, archived } = seat;
  const [dialog, setDialog] = useState<"rename" | "merge" | null>(null);
  const write = useWrite((send: () => Promise<unknown>) => send());
  const choices: Record<string, () => void> = {
    "Rename…": () => setDialog("rename"),
    "Merge into another seat…": () => setDialog("merge"),
    [benched ? "Bring off the bench" : "Bench"]: () =>
      write.mutate(() => api("PATCH", `/seats/${id}/wake`, { benched: !benched })),
    [archived ? "Put back on Team" : "Archive"]: () =>
      write.mutate(() => api("PUT", "/seat-directory/archived", { seats: [id], archived: !archived })),
  };
  const where = [describeAgent({ ...seat, model: null }), project, dir ? `${host}:${dir}` : host].join(" · ");
  return (
    <div className="flex flex-wrap items-center gap-x-4 gap-y-2 py-2 pr-3 pl-4">
      <div className="min-w-0 flex-1">
        <p className="flex items-center gap-2">
          <Link
            href={seatPath(name)}
            prefetch={false}
            title={name}
            className="truncate font-medium leading-6 hover:underline"
          >
            {name}
          </Link>
          {benched && <BenchedBadge />}
        </p>
        <p title={where} className="truncate text-muted text-xs">
          {where}
        </p>
      </div>
      <p className="grid text-right text-muted text-xs">
        {lastActivityAt ? <Ago at={lastActivityAt} /> : "Not seen yet"}
        <span>{plural(sessions, "session")}</span>
      </p>
      <DropdownMenu.Root modal={false}>
        <DropdownMenu.Trigger asChild>
          <Button
            variant="ghost"
            size="sm"
            icon={Ellipsis}
            busy={write.isPending}
            aria-label={`Manage ${name}`}
          />
        </DropdownMenu.Trigger>
        <DropdownMenu.Portal>
          <DropdownMenu.Content
            align="end"
            sideOffset={4}
            className="z-50 w-56 rounded-lg border bg-surface p-1 shadow-lg"
          >
            {Object.entries(choices).map(([label, choose]) => (
              // After the menu has given the focus back, so that a dialog returns it to the same button.
              <DropdownMenu.Item
                key={label}
                onSelect={() => setTimeout(choose)}
                className="flex h-8 cursor-pointer items-center rounded px-2 outline-none data-highlighted:bg-subtle"
              >
                {label}
              </DropdownMenu.Item>
            ))}
          </DropdownMenu.Content>
        </DropdownMenu.Portal>
      </DropdownMenu.Root>
      {write.error && (
        <Notice kind="error" className="basis-full">
          {write.error.message}
        </Notice>
      )}
      {dialog === "rename" && <RenameDialog seat={seat} onClose={() => setDialog(null)} />}
      {dialog === "merge" && <MergeDialog seat={seat} all={all} onClose={() => setDialog(null)} />}
    </div>
  );
}
