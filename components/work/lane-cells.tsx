import clsx from "clsx";
import { Ban, GitBranch } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { seatPath } from "@/components/seat/looks";
import { type StateLook, StateText } from "@/components/ui/badge";
import { isInPlay, listOf, shortRef } from "@/lib/work/refs";
import type { Item, Pull, WorkLane } from "@/lib/work/views";
import { ReadAge } from "./age";
import { ItemLink } from "./item-link";
import { CI_LOOKS, describeCheck, HOLDS, itemLook, REVIEW_LOOKS, UNKNOWN } from "./looks";

const MOST_SEATS = 3;

type Props = { lane: WorkLane };

function Note({ className = "text-muted", children }: { className?: string; children: string }): ReactNode {
  return (
    children && (
      <p title={children} className={clsx("-mt-0.5 truncate text-xs", className)}>
        {children}
      </p>
    )
  );
}

function State({ look }: { look: StateLook }): ReactNode {
  return (
    <p className={clsx("flex min-h-6 items-center", look.tone === "neutral" && "text-muted")}>
      <StateText look={look} />
    </p>
  );
}

function Absent({ children }: { children: string }): ReactNode {
  return <p className="truncate text-muted leading-6">{children}</p>;
}

function describeHold({ seats, handoffs }: WorkLane): string {
  const handoff = handoffs.at(-1);
  if (handoff) return handoff.accepted ? `From ${handoff.from}` : `Offered to ${handoff.to}`;
  const [first] = seats;
  return first ? HOLDS[first.by] + (first.live ? "" : " · offline") : "";
}

export function Seats({ lane }: Props): ReactNode {
  const { seats, collision } = lane;
  const more = seats.length > MOST_SEATS ? ` · ${seats.length - MOST_SEATS} more` : "";
  return (
    <>
      {seats.slice(0, MOST_SEATS).map(({ name }) => (
        <Link
          key={name}
          href={seatPath(name)}
          prefetch={false}
          title={name}
          className="block w-fit max-w-full truncate font-medium leading-6 hover:underline"
        >
          {name}
        </Link>
      ))}
      <Note className={collision ? "font-medium text-orange" : undefined}>
        {(collision ? "Collision" : describeHold(lane)) + more}
      </Note>
    </>
  );
}

/** An open one needs no word: its icon says so, and the row stays short. */
function describeItem(item: Item): string {
  if (item.state === "unknown" && item.failure?.cause === "not-found") return "Not found on GitHub";
  if (item.state === "unknown" && item.failure?.cause === "denied") return "No access on GitHub";
  return item.state === "open" ? "" : itemLook(item).label;
}

export function Issue({ lane: { issue, branch, repo, pulls } }: Props): ReactNode {
  if (issue) {
    return (
      <>
        <ItemLink item={issue} repo={repo} />
        <Note className="pl-5 text-muted">{describeItem(issue)}</Note>
      </>
    );
  }
  if (!branch)
    return (
      <div className={clsx(pulls.length > 0 && "max-md:hidden")}>
        <Absent>No issue</Absent>
      </div>
    );
  return (
    <p title={branch} className="flex min-h-6 items-center gap-1.5 font-mono text-xs">
      <GitBranch aria-hidden className="size-3.5 shrink-0 text-muted" />
      <span className="truncate">{branch}</span>
    </p>
  );
}

export function PullRequest({ lane: { pulls, pullsKnown, repo } }: Props): ReactNode {
  const [pull, ...others] = pulls;
  if (!repo) return <Absent>Not on GitHub</Absent>;
  if (!pull)
    return pullsKnown ? (
      <Absent>No pull request</Absent>
    ) : (
      <State look={{ ...UNKNOWN, label: "Pull request unknown" }} />
    );
  const also = others.map(
    (other) =>
      shortRef(other.ref, repo) + (isInPlay(other) && other.ci.state === "failing" ? " (CI failing)" : ""),
  );
  const notes = [
    describeItem(pull),
    pull.conflicting && "Has conflicts",
    also.length > 0 && `Also ${listOf(also)}`,
  ];
  return (
    <>
      <ItemLink item={pull} repo={repo} />
      <Note className={clsx("pl-5", pull.conflicting ? "text-orange" : "text-muted")}>
        {notes.filter(Boolean).join(" · ")}
      </Note>
    </>
  );
}

export function Review({ pull }: { pull: Pull | undefined }): ReactNode {
  return <State look={REVIEW_LOOKS[pull?.review ?? "unknown"]} />;
}

export function Checks({ pull }: { pull: Pull | undefined }): ReactNode {
  const { state = "unknown", notPassing = [] } = pull?.ci ?? {};
  const [first] = notPassing;
  return (
    <div title={notPassing.map(describeCheck).join("\n") || undefined}>
      <State look={CI_LOOKS[state]} />
      {first && state !== "unknown" && (
        <p
          className={clsx(
            "-mt-0.5 flex gap-1 pl-5 text-xs",
            state === "failing" ? "font-medium text-red" : "text-muted",
          )}
        >
          <span className="truncate">{first.name}</span>
          {notPassing.length > 1 && <span className="font-normal text-muted">+{notPassing.length - 1}</span>}
        </p>
      )}
    </div>
  );
}

export function Blockers({ lane: { blockers, blockersKnown, repo } }: Props): ReactNode {
  const open = blockers.filter(isInPlay);
  const [first] = open;
  if (!first)
    return blockersKnown && blockers.length === 0 ? <Absent>None</Absent> : <State look={UNKNOWN} />;
  return (
    <>
      <State
        look={{
          label: listOf(
            open.map(({ ref }) => shortRef(ref, repo)),
            1,
          ),
          tone: "orange",
          icon: Ban,
        }}
      />
      <Note className="pl-5 text-muted">{first.title ?? ""}</Note>
    </>
  );
}

export function Age({ lane: { repo, readAt, failure } }: Props): ReactNode {
  return repo && <ReadAge readAt={readAt} failure={failure} />;
}
