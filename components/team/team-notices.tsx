"use client";

import type { ReactNode } from "react";
import { useMe } from "@/components/data/me";
import { CLOCK_REFRESH_MS, useApi } from "@/components/data/use-api";
import { PostsNotice } from "@/components/github/posts-notice";
import { ModelsNotice } from "@/components/models/models-notice";
import { ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { PausedNotice } from "@/components/wake/pause";
import type { SourcesView } from "@/lib/collector/views";
import { plural } from "@/lib/core/text";
import type { GithubStatus } from "@/lib/github/views";

/** A live team always has a file or two in hand, which is no news. */
const BACKLOG_WORTH_TELLING = 5;

/** Faults of the set-up, each shown once for the whole team. */
export function TeamNotices(): ReactNode {
  const { isAdmin } = useMe();
  const github = useApi<GithubStatus>(
    "/github",
    { topics: ["github", "settings"] },
    { refetchInterval: CLOCK_REFRESH_MS },
  ).data;
  const sources = useApi<SourcesView>("/sources", { topics: ["sources"] }, { enabled: isAdmin }).data;
  const broken = sources?.folders.find((folder) => folder.watched && folder.error);
  const settings = (page: string): ReactNode =>
    isAdmin && (
      <ButtonLink size="sm" href={`/settings/${page}`}>
        Open settings
      </ButtonLink>
    );
  return (
    <div className="mb-3 grid gap-2 empty:hidden">
      <PausedNotice />
      {github?.fault && (
        <Notice kind="warning" action={settings("github")}>
          {github.fault.message} {github.fault.remedy}
        </Notice>
      )}
      <PostsNotice />
      <ModelsNotice action={settings("models")} />
      {broken && (
        <Notice kind="warning" action={settings("sources")}>
          {broken.path}
          {broken.host !== sources?.host && ` on ${broken.host}`}: {broken.error}
        </Notice>
      )}
      {sources && sources.backlog >= BACKLOG_WORTH_TELLING && (
        <Notice kind="info">
          Reading transcripts, newest first. {plural(sources.backlog, "file")} to go.
        </Notice>
      )}
    </div>
  );
}
