import type { ReactNode } from "react";
import { ActionList } from "@/components/actions/action-list";
import { CheckpointList } from "@/components/actions/checkpoint-list";
import { GithubPosts } from "@/components/github/github-posts";
import { ReadersOnly } from "@/components/shell/readers-only";

export default async function ActionsPage({
  params,
}: {
  params: Promise<{ name: string }>;
}): Promise<ReactNode> {
  return (
    <div className="grid items-start gap-3 lg:grid-cols-2">
      <div className="min-w-0 empty:hidden lg:col-span-2">
        <GithubPosts seat={(await params).name} />
      </div>
      <ActionList />
      <ReadersOnly what="checkpoints">
        <CheckpointList />
      </ReadersOnly>
    </div>
  );
}
