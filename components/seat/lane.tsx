import {
  CircleCheck,
  CircleDot,
  GitBranch,
  GitMerge,
  GitPullRequest,
  GitPullRequestClosed,
  GitPullRequestDraft,
  Hash,
} from "lucide-react";
import type { ReactNode } from "react";
import { type StateLook, StateText } from "@/components/ui/badge";
import { Ago } from "@/components/ui/time";
import type { GithubFailure } from "@/lib/github/model";
import { laneLabel } from "@/lib/seats/lane-label";
import type { LaneView } from "@/lib/seats/views";

type Facts = NonNullable<LaneView["github"]>;

const STALE_AFTER_MS = 10 * 60_000;

const PULL_REQUESTS: Record<Facts["state"], StateLook> = {
  open: { label: "Open", tone: "green", icon: GitPullRequest },
  draft: { label: "Draft", tone: "neutral", icon: GitPullRequestDraft },
  merged: { label: "Merged", tone: "accent", icon: GitMerge },
  closed: { label: "Closed", tone: "red", icon: GitPullRequestClosed },
};
const OPEN_ISSUE: StateLook = { label: "Open", tone: "green", icon: CircleDot };
const CLOSED_ISSUE: StateLook = { label: "Closed", tone: "accent", icon: CircleCheck };

const CHECKS: Record<NonNullable<Facts["ci"]>["state"], string> = {
  passing: "CI passing",
  failing: "CI failing",
  pending: "CI running",
  none: "no CI",
  unknown: "CI unknown",
};

const FAILURES: Partial<Record<GithubFailure["cause"], string>> = {
  "not-found": "Not found on GitHub",
  denied: "No access on GitHub",
};

function stateOf({ type, state }: Facts): StateLook {
  if (type === "pull-request") return PULL_REQUESTS[state];
  return state === "open" ? OPEN_ISSUE : CLOSED_ISSUE;
}

function Unchecked({ lane }: { lane: LaneView }): ReactNode {
  const { number, branch, repo, readAt, failure } = lane;
  const look = {
    tone: "neutral",
    icon: number ? Hash : GitBranch,
    label: [number, branch].filter(Boolean).join(" "),
  } as const;
  const why =
    (failure && FAILURES[failure.cause]) ?? (readAt && !failure ? "No pull request" : "GitHub state unknown");
  return (
    <div
      className="grid min-w-0"
      title={[laneLabel(lane), failure?.message, failure?.remedy].filter(Boolean).join("\n")}
    >
      <StateText look={look} />
      <p className="truncate text-muted text-xs">{repo ? why : "Not on GitHub"}</p>
    </div>
  );
}

/** The piece of work on one line, and what GitHub says of it on a second. */
export function Lane({ lane }: { lane: LaneView | null }): ReactNode {
  if (!lane) return <p className="text-muted">No lane</p>;
  const { github, readAt, failure } = lane;
  if (!github) return <Unchecked lane={lane} />;

  const state = stateOf(github);
  const inPlay = github.state === "open" || github.state === "draft";
  const checks = inPlay && github.ci?.state;
  const stale = readAt && (failure || Date.now() - Date.parse(readAt) > STALE_AFTER_MS);
  const review =
    inPlay &&
    (github.review === "approved" || github.review === "changes-requested") &&
    github.review.replace("-", " ");
  return (
    <div
      className="grid min-w-0"
      title={[`${github.ref} ${github.title}`, review, failure?.message].filter(Boolean).join("\n")}
    >
      <a
        href={/^https?:/.test(github.url) ? github.url : undefined}
        target="_blank"
        rel="noopener noreferrer"
        className="flex min-w-0 hover:underline"
      >
        <StateText
          look={{ ...state, label: `${github.ref.slice(github.ref.indexOf("#"))} ${github.title}` }}
        />
      </a>
      <p className="truncate text-muted text-xs">
        {state.label}
        {stale && (
          <>
            {" "}
            as of <Ago at={readAt} />
          </>
        )}
        {checks && (
          <>
            {" "}
            ·{" "}
            <span className={checks === "failing" ? "font-medium text-red" : undefined}>
              {CHECKS[checks]}
            </span>
          </>
        )}
        {review && ` · ${review}`}
      </p>
    </div>
  );
}
