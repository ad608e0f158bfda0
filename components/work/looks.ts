import {
  Check,
  CircleCheck,
  CircleDashed,
  CircleDot,
  CircleHelp,
  CircleX,
  Clock,
  Eye,
  FileDiff,
  GitMerge,
  GitPullRequest,
  GitPullRequestClosed,
  GitPullRequestDraft,
  Minus,
} from "lucide-react";
import type { StateLook } from "@/components/ui/badge";
import type { Blocker, Item, Pull, WorkLane } from "@/lib/work/views";

export const UNKNOWN: StateLook = { label: "Unknown", tone: "neutral", icon: CircleHelp };

const PULLS: Record<Item["state"], StateLook> = {
  open: { label: "Open", tone: "green", icon: GitPullRequest },
  draft: { label: "Draft", tone: "neutral", icon: GitPullRequestDraft },
  merged: { label: "Merged", tone: "accent", icon: GitMerge },
  closed: { label: "Closed", tone: "red", icon: GitPullRequestClosed },
  unknown: { ...UNKNOWN, label: "State unknown" },
};

export function itemLook({ type, state }: Pick<Item, "type" | "state">): StateLook {
  if (type === "pull-request" || state === "unknown") return PULLS[state];
  return state === "open"
    ? { label: "Open", tone: "green", icon: CircleDot }
    : { label: "Closed", tone: "accent", icon: CircleCheck };
}

export const REVIEW_LOOKS: Record<Pull["review"], StateLook> = {
  approved: { label: "Approved", tone: "green", icon: Check },
  "changes-requested": { label: "Changes requested", tone: "orange", icon: FileDiff },
  required: { label: "Review required", tone: "yellow", icon: Eye },
  none: { label: "Not reviewed", tone: "neutral", icon: CircleDashed },
  unknown: UNKNOWN,
};

export const CI_LOOKS: Record<Pull["ci"]["state"], StateLook> = {
  passing: { label: "Passing", tone: "green", icon: CircleCheck },
  failing: { label: "Failing", tone: "red", icon: CircleX },
  pending: { label: "Running", tone: "yellow", icon: Clock },
  none: { label: "No checks", tone: "neutral", icon: Minus },
  unknown: UNKNOWN,
};

export const BLOCKER_KINDS: Record<Blocker["by"], string> = {
  dependency: "Blocked by",
  "sub-issue": "Waits for sub-issue",
  text: "Its text says blocked by",
};

export const HOLDS: Record<WorkLane["seats"][number]["by"], string> = {
  claim: "Claimed",
  session: "In its session",
  task: "Handed, not claimed",
};

export function describeCheck({ name, conclusion }: Pull["ci"]["notPassing"][number]): string {
  return `${name}: ${conclusion.replaceAll("_", " ")}`;
}
