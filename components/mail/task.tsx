"use client";

import type { ReactNode } from "react";
import { api } from "@/components/data/api";
import { useWrite } from "@/components/data/use-api";
import { StateBadge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { Until } from "@/components/ui/time";
import type { TaskState } from "@/lib/mail/task-rules";
import type { ThreadMessage } from "@/lib/mail/threads/views";
import { TASK_LOOKS } from "./looks";

const MOVES: Partial<Record<TaskState, string>> = {
  Working: "Accept",
  Rejected: "Reject",
  InputRequired: "Needs input",
  Completed: "Complete",
  Failed: "Mark failed",
  Canceled: "Cancel task",
};

export function Task({ id, task }: { id: string; task: NonNullable<ThreadMessage["task"]> }): ReactNode {
  const { state, assignee, expiresAt, moves } = task;
  const move = useWrite((newState: TaskState) =>
    api<{ reason?: string }>("PATCH", `/tasks/${id}`, { newState, expectedCurrentState: state }),
  );
  const refusal = move.error?.message ?? move.data?.reason;
  return (
    <div className="grid gap-2">
      <div className="flex min-h-11 flex-wrap items-center gap-2 rounded-md border px-3 py-1.5">
        <span className="font-medium">Task</span>
        <StateBadge look={TASK_LOOKS[state]} />
        <span className="mr-auto min-w-0 text-muted wrap-anywhere">
          {assignee ? `Assigned to ${assignee}` : "Unclaimed"}
          {expiresAt && state === "Submitted" && (
            <>
              {" "}
              · expires <Until at={expiresAt} />
            </>
          )}
        </span>
        {moves.map((next) => (
          <Button key={next} size="sm" disabled={move.isPending} onClick={() => move.mutate(next)}>
            {state === "InputRequired" ? "Resume" : MOVES[next]}
          </Button>
        ))}
      </div>
      {refusal && <Notice kind="error">{refusal}</Notice>}
    </div>
  );
}
