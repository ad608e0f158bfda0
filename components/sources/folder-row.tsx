"use client";

import { Check, Eye } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/components/data/api";
import { useWrite } from "@/components/data/use-api";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { SourcesView } from "@/lib/collector/views";
import { plural } from "@/lib/core/text";

interface FolderRowProps {
  folder: SourcesView["folders"][number];
  /** The only folder left to watch, whose button is then the card's main one. */
  alone: boolean;
  /** Its machine is named, since the list has several. */
  namesHost: boolean;
}

export function FolderRow({ folder, alone, namesHost }: FolderRowProps): ReactNode {
  const { id, host, label, path, watched, transcripts, error } = folder;
  const toggle = useWrite(() =>
    watched ? api("DELETE", `/sources/${id}`) : api("POST", "/sources", { id }),
  );
  const action = watched ? "Stop watching" : "Watch";

  return (
    <li className="grid gap-2 px-4 py-3">
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
        <div className="min-w-0 flex-1 basis-48">
          <p className="flex flex-wrap items-center gap-x-2 font-medium">
            <span className="min-w-0 wrap-anywhere">{label}</span>
            {namesHost && <span className="min-w-0 font-normal text-muted wrap-anywhere">on {host}</span>}
            {watched && (
              <Badge tone="green" icon={Check}>
                Watching
              </Badge>
            )}
          </p>
          <p className="font-mono text-muted text-xs wrap-anywhere">{path}</p>
        </div>
        {(watched || transcripts > 0) && (
          <span className="text-muted tabular-nums">{plural(transcripts, "transcript")} archived</span>
        )}
        <Button
          variant={!watched && alone ? "primary" : "secondary"}
          icon={watched ? undefined : Eye}
          aria-label={namesHost ? `${action} ${label} on ${host}` : `${action} ${label}`}
          busy={toggle.isPending}
          onClick={() => toggle.mutate()}
        >
          {action}
        </Button>
      </div>
      {error && <Notice kind="warning">Not all of it can be read. {error}</Notice>}
      {toggle.error && <Notice kind="error">{toggle.error.message}</Notice>}
    </li>
  );
}
