"use client";

import { type ReactNode, useId } from "react";
import { api } from "@/components/data/api";
import { useWrite } from "@/components/data/use-api";
import { Card } from "@/components/ui/card";
import { WithCode } from "@/components/ui/code";
import { Notice } from "@/components/ui/notice";
import { Loaded } from "@/components/ui/states";
import { Switch } from "@/components/ui/switch";
import { plural } from "@/lib/core/text";
import type { Writing } from "@/lib/posts/views";
import { total, useWriting } from "./use-writing";

const NEEDS = {
  "A classic token":
    "`repo` (or `public_repo`) for the comment and the label, and `project` to move the item.",
  "The gh CLI's token": "`gh auth refresh -s project` adds what it lacks. Connect it again afterwards.",
  "A fine-grained token":
    "Write access to Issues, Pull requests and the organisation's Projects. It cannot reach a person's projects.",
};

export function GithubWriting(): ReactNode {
  const writing = useWriting();
  return (
    <Card
      title="Writing"
      description="Status comments from checkpoints. An operator approves each one first."
    >
      <Loaded query={writing}>{(data) => <Setting writing={data} />}</Loaded>
    </Card>
  );
}

function Setting({ writing: { enabled, seats } }: { writing: Writing }): ReactNode {
  const id = useId();
  const set = useWrite((enabled: boolean) => api("PUT", "/github/writing", { enabled }));
  const held = total(seats, "queued") + total(seats, "failing");
  return (
    <div className="grid gap-4">
      <div className="grid grid-cols-[auto_minmax(0,1fr)] items-center gap-x-2.5 gap-y-1">
        <Switch id={id} checked={enabled} onCheckedChange={(next) => set.mutate(next)} />
        <label htmlFor={id} className="cursor-pointer select-none font-medium">
          Write to GitHub
        </label>
        <p className="col-start-2 max-w-prose text-muted">
          A checkpoint drafts one comment for its lane's issue, and later ones edit it. At red the issue is
          also labelled PARTIAL, and goes back to Ready in its projects.
        </p>
      </div>
      {set.error && <Notice kind="error">{set.error.message}</Notice>}
      {!enabled && held > 0 && (
        <Notice kind="warning">
          Turning this on resumes {plural(held, "approved post")}, of{" "}
          {seats
            .filter((seat) => seat.queued + seat.failing > 0)
            .map(({ name }) => name)
            .join(", ")}
          .
        </Notice>
      )}
      <div className="border-t pt-4">
        <h3 className="font-medium">What the token needs</h3>
        <dl className="mt-2 grid gap-x-6 sm:grid-cols-[auto_minmax(0,1fr)] sm:gap-y-1.5">
          {Object.entries(NEEDS).map(([kind, needs]) => (
            <div key={kind} className="contents">
              <dt className="text-muted">{kind}</dt>
              <dd className="max-sm:mb-2">
                <WithCode text={needs} />
              </dd>
            </div>
          ))}
        </dl>
      </div>
    </div>
  );
}
