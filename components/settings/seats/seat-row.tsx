"use client";

import { Ellipsis } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api } from "@/components/data/api";
import { useWrite } from "@/components/data/use-api";
import { describeAgent } from "@/components/seat/looks";
import { SeatLink } from "@/components/seat/seat-link";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { MENU_ITEM, Menu, usePopup } from "@/components/ui/popup";
import { Ago } from "@/components/ui/time";
import { BenchedBadge } from "@/components/wake/bench";
import { plural } from "@/lib/core/text";
import type { DirectoryEntry } from "@/lib/seats/views";
import { MergeDialog } from "./merge-dialog";
import { RenameDialog } from "./rename-dialog";

export function SeatRow({ seat, all }: { seat: DirectoryEntry; all: readonly DirectoryEntry[] }): ReactNode {
  const { id, name, host, dir, project, sessions, lastActivityAt, benched, archived } = seat;
  const [dialog, setDialog] = useState<"rename" | "merge" | null>(null);
  const { trigger, opened } = usePopup("menu");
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
          <SeatLink name={name} />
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
      <Button
        {...trigger}
        variant="ghost"
        size="sm"
        icon={Ellipsis}
        busy={write.isPending}
        aria-label={`Manage ${name}`}
      />
      {opened && (
        <Menu {...opened} label={`Manage ${name}`} className="w-56">
          {(Parts) =>
            Object.entries(choices).map(([label, choose]) => (
              <Parts.Item
                key={label}
                onSelect={() => {
                  // A dialog hands the focus back to what held it, and the menu will be gone by then.
                  opened.anchor.focus();
                  choose();
                }}
                className={MENU_ITEM}
              >
                {label}
              </Parts.Item>
            ))
          }
        </Menu>
      )}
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
