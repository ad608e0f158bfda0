import {
  CircleCheck,
  CircleDot,
  GitBranch,
  GitMerge,
  GitPullRequest,
  GitPullRequestClosed,
  GitPullRequestDraft,
  Hash,
  TriangleAlert,
} from "lucide-react";
import type { ReactNode } from "react";
import { type StateLook, StateText } from "@/components/ui/badge";
import { Ago } from "@/components/ui/time";
import type { GithubFailure } from "@/lib/github/model";
import { describeCollision, rivalsOf } from "@/lib/lanes/describe";
import { laneLabel } from "@/lib/seats/lane-label";
import type { LaneView, SeatView } from "@/lib/seats/views";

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

/** A collision takes the place of what GitHub says, as the line has room for one of them. */
function SecondLine({ seat, children }: { seat: SeatView; children?: ReactNode }): ReactNode {
  const { name, lane, collisions } = seat;
  const onShown = collisions.find(
    ({ lane: key, number, branch }) =>
      key === lane?.github?.ref.toLowerCase() || (number ? number === lane?.number : branch === lane?.branch),
  );
  const collision = onShown ?? collisions[0];
  if (collision) {
    return (
      <p
        className="flex min-w-0 items-center gap-1 font-medium text-orange text-xs"
        title={describeCollision(collision, name)}
      >
        <TriangleAlert aria-hidden className="size-3 shrink-0" />
        <span className="truncate">
          {onShown
            ? `Collides with ${rivalsOf(collision, name)}`
            : `Collision on ${collision.number ? `#${collision.number}` : collision.lane}`}
        </span>
      </p>
    );
  }
  return (
    <p className="truncate text-muted text-xs empty:hidden">
      {lane?.from && `From ${lane.from} · `}
      {children}
      {lane?.claimed && !lane.from && " · claimed"}
    </p>
  );
}

function NoLane({ seat }: { seat: SeatView }): ReactNode {
  const to = seat.claims.find((claim) => claim.to)?.to;
  return (
    <div className="grid min-w-0">
      <p className="text-muted">No lane</p>
      <SecondLine seat={seat}>{to && `Handed to ${to}`}</SecondLine>
    </div>
  );
}

function Unchecked({ seat, lane }: { seat: SeatView; lane: LaneView }): ReactNode {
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
      <SecondLine seat={seat}>{repo ? why : "Not on GitHub"}</SecondLine>
    </div>
  );
}

/** The piece of work on one line, and what GitHub says of it on a second. */
export function Lane({ seat }: { seat: SeatView }): ReactNode {
  const { lane } = seat;
  if (!lane) return <NoLane seat={seat} />;
  const { github, readAt, failure } = lane;
  if (!github) return <Unchecked seat={seat} lane={lane} />;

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
      <SecondLine seat={seat}>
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
      </SecondLine>
    </div>
  );
}
