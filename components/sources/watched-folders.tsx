"use client";

import { Eye, FolderSearch, LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/components/data/api";
import { wroteLately } from "@/components/data/own-writes";
import { CLOCK_REFRESH_MS, useApi, useWrite } from "@/components/data/use-api";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Code } from "@/components/ui/code";
import { Notice } from "@/components/ui/notice";
import { EmptyState, Loaded } from "@/components/ui/states";
import { Steady } from "@/components/ui/steady";
import type { SourcesView } from "@/lib/collector/views";
import { plural } from "@/lib/core/text";
import { FolderRow } from "./folder-row";
import { SkippedFiles } from "./skipped-files";

const OTHER_FOLDERS = <Code>watchbill serve --watch FOLDER</Code>;
const REMOTE_FOLDERS = <Code>watchbill collect --watch FOLDER</Code>;

function Backlog({ files }: { files: number }): ReactNode {
  return (
    <p role="status" className="flex items-center gap-2 px-4 py-2.5 text-muted">
      <LoaderCircle aria-hidden className="size-3.5 shrink-0 motion-safe:animate-spin" />
      Reading the newest first: {plural(files, "file")} to go. You need not wait.
    </p>
  );
}

export function WatchedFolders(): ReactNode {
  const query = useApi<SourcesView>(
    "/sources",
    { topics: ["sources"] },
    { refetchInterval: CLOCK_REFRESH_MS },
  );
  const unwatched = query.data?.folders.filter((folder) => !folder.watched) ?? [];
  const namesHost = query.data?.folders.some(({ host }) => host !== query.data?.host) ?? false;
  const watchAll = useWrite(() => Promise.all(unwatched.map(({ id }) => api("POST", "/sources", { id }))));
  const watchAllButton = (
    <Button variant="primary" icon={Eye} busy={watchAll.isPending} onClick={() => watchAll.mutate()}>
      Watch all
    </Button>
  );
  const lookAgain = (
    <Button busy={query.isFetching} onClick={() => query.refetch()}>
      Look again
    </Button>
  );

  return (
    <Card
      flush
      title="Transcript folders"
      description="Nothing is read until you watch it. Secrets are redacted before anything is stored."
      actions={unwatched.length > 1 && watchAllButton}
    >
      <Loaded query={query}>
        {({ folders, backlog, skipped, skippedTotal }) =>
          folders.length === 0 ? (
            <EmptyState icon={FolderSearch} title="No agent's folder was found" action={lookAgain}>
              Run Claude Code, Codex, Gemini CLI, OpenClaw or pi once on this machine. For transcripts kept
              elsewhere, start with {OTHER_FOLDERS}.
            </EmptyState>
          ) : (
            <div className="divide-y">
              {watchAll.error && (
                <div className="p-4">
                  <Notice kind="error">{watchAll.error.message}</Notice>
                </div>
              )}
              <Steady items={folders} expected={wroteLately}>
                {(rows) => (
                  <ul className="divide-y">
                    {rows.map((folder) => (
                      <FolderRow
                        key={folder.id}
                        folder={folder}
                        alone={unwatched.length === 1}
                        namesHost={namesHost}
                      />
                    ))}
                  </ul>
                )}
              </Steady>
              {backlog > 0 && <Backlog files={backlog} />}
              {skippedTotal > 0 && (
                <SkippedFiles files={skipped} total={skippedTotal} namesHost={namesHost} />
              )}
              <p className="px-4 py-2.5 text-muted">
                For any other folder, start with {OTHER_FOLDERS}
                {namesHost && <>, or on another machine run {REMOTE_FOLDERS}</>}.
              </p>
            </div>
          )
        }
      </Loaded>
    </Card>
  );
}
