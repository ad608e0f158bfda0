"use client";

import clsx from "clsx";
import { RotateCw } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/components/data/api";
import { useMe } from "@/components/data/me";
import { useWrite } from "@/components/data/use-api";
import { Badge, StateBadge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { formatWait } from "@/components/ui/format";
import { Notice } from "@/components/ui/notice";
import { Ago } from "@/components/ui/time";
import { TONE_TEXT } from "@/components/ui/tone";
import type { PostStep, PostView } from "@/lib/posts/views";
import { lookOfPost, STEP_LOOKS, STEP_WORDS } from "./post-looks";

function StepLine({ step: { kind, state, detail } }: { step: PostStep }): ReactNode {
  const { icon: Icon, tone, label } = STEP_LOOKS[state];
  return (
    <li className="flex gap-1.5">
      <Icon role="img" aria-label={label} className={clsx("mt-px size-3.5 shrink-0", TONE_TEXT[tone])} />
      <span className="min-w-0 wrap-anywhere">
        {STEP_WORDS[kind].name}: <span className="text-muted">{detail ?? "Not done."}</span>
      </span>
    </li>
  );
}

interface PostRowProps {
  post: PostView;
  writing: boolean;
  onOpen(post: PostView): void;
}

export function PostRow({ post, writing, onOpen }: PostRowProps): ReactNode {
  const { mayAct } = useMe();
  const act = useWrite((verb: "retry" | "discard") => api("POST", `/github/posts/${post.id}/${verb}`, {}));
  const { ref, state, steps, commentUrl, retryAt, approvedBy } = post;
  const failing = state === "failed" || retryAt !== null;
  const toReview = mayAct && state === "draft";
  return (
    <div className="grid gap-2">
      <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2">
        <div className="grid min-w-0 gap-0.5">
          <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
            {commentUrl ? (
              <a
                href={commentUrl}
                target="_blank"
                rel="noopener noreferrer"
                className="link font-medium wrap-anywhere"
              >
                {ref}
              </a>
            ) : (
              <span className="font-medium wrap-anywhere">{ref}</span>
            )}
            <StateBadge look={lookOfPost(post, writing)} />
            {steps.some(({ kind }) => kind === "label") && <Badge>PARTIAL</Badge>}
          </div>
          <p className="text-muted text-xs">
            {approvedBy ? `Approved by ${approvedBy}` : "Drafted"}{" "}
            <Ago at={post.approvedAt ?? post.createdAt} />
            {writing && retryAt && ` · next attempt ${formatWait(Date.parse(retryAt) - Date.now())}`}
          </p>
        </div>
        <div className="flex flex-wrap gap-2">
          {post.content && (
            <Button size="sm" variant={toReview ? "primary" : "secondary"} onClick={() => onOpen(post)}>
              {toReview ? "Review" : "View"}
            </Button>
          )}
          {mayAct && (failing || state === "queued") && (
            <Button size="sm" disabled={act.isPending} onClick={() => act.mutate("discard")}>
              {failing ? "Give up" : "Cancel"}
            </Button>
          )}
          {mayAct && failing && writing && (
            <Button
              size="sm"
              variant="primary"
              icon={RotateCw}
              busy={act.isPending}
              onClick={() => act.mutate("retry")}
            >
              Retry
            </Button>
          )}
        </div>
      </div>
      {approvedBy && (
        <ol aria-label="Steps" className="grid gap-1 text-xs">
          {steps.map((step) => (
            <StepLine key={step.kind} step={step} />
          ))}
        </ol>
      )}
      {act.error && <Notice kind="error">{act.error.message}</Notice>}
    </div>
  );
}
