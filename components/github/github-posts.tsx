"use client";

import { MessageSquare } from "lucide-react";
import { type ReactNode, useState } from "react";
import { type PagedList, usePagedApi } from "@/components/data/use-api";
import { Card } from "@/components/ui/card";
import { Rows } from "@/components/ui/rows";
import type { PostView } from "@/lib/posts/views";
import { PostDialog } from "./post-dialog";
import { PostRow } from "./post-row";
import { useWriting } from "./use-writing";

function usePosts(seat: string, query: string): PagedList<PostView> {
  return usePagedApi(`/seats/${encodeURIComponent(seat)}/github-posts?${query}`, "posts", {
    topics: ["post"],
  });
}

/** `seat` is a name or an id. A team that has never written to GitHub sees nothing of it. */
export function GithubPosts({ seat }: { seat: string }): ReactNode {
  const writing = useWriting().data;
  const open = usePosts(seat, "only=open");
  const settled = usePosts(seat, "only=settled&limit=2");
  const [opened, setOpened] = useState<PostView | null>(null);
  const count = (open.data?.length ?? 0) + (settled.data?.length ?? 0);
  if (!writing || (count === 0 && !writing.enabled)) return null;

  const row = (post: PostView): ReactNode => (
    <PostRow post={post} writing={writing.enabled} onOpen={setOpened} />
  );
  const none = count === 0 && (
    <p className="flex gap-2 px-4 py-3 text-muted">
      <MessageSquare aria-hidden className="mt-0.5 size-4 shrink-0" />A checkpoint drafts one here when the
      lane is an issue or a pull request.
    </p>
  );
  return (
    <Card
      flush
      title="GitHub comments"
      description={
        writing.enabled
          ? undefined
          : "Writing is off, so nothing is sent. An admin can turn it on in Settings."
      }
    >
      <div className="divide-y">
        <Rows list={open} empty={none} className="px-4 py-3">
          {row}
        </Rows>
        {Boolean(settled.data?.length) && (
          <div>
            <Rows list={settled} empty={null} className="px-4 py-3">
              {row}
            </Rows>
          </div>
        )}
      </div>
      {opened && (
        <PostDialog
          opened={opened}
          current={open.data?.find(({ id }) => id === opened.id)}
          onClose={() => setOpened(null)}
        />
      )}
    </Card>
  );
}
