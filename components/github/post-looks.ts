import {
  Ban,
  CircleAlert,
  CircleCheck,
  CircleDashed,
  CircleMinus,
  Clock,
  Eye,
  History,
  RotateCw,
} from "lucide-react";
import type { StateLook } from "@/components/ui/badge";
import type { PostState, PostStep, PostView } from "@/lib/posts/views";

const POST_LOOKS: Record<PostState, StateLook> = {
  draft: { label: "Awaits approval", tone: "accent", icon: Eye },
  queued: { label: "Sending", tone: "neutral", icon: Clock },
  failed: { label: "Failed", tone: "red", icon: CircleAlert },
  posted: { label: "Posted", tone: "green", icon: CircleCheck },
  discarded: { label: "Discarded", tone: "neutral", icon: Ban },
  replaced: { label: "Replaced", tone: "neutral", icon: History },
};

export function lookOfPost({ state, steps, retryAt }: PostView, writing: boolean): StateLook {
  if (state === "queued" && !writing) return { ...POST_LOOKS.queued, label: "Held" };
  if (retryAt) return { label: "Retrying", tone: "yellow", icon: RotateCw };
  const stopped = state === "failed" || state === "discarded";
  if (stopped && steps[0]?.state === "done")
    return { label: "Partly posted", tone: state === "failed" ? "yellow" : "neutral", icon: CircleAlert };
  return POST_LOOKS[state];
}

export const STEP_LOOKS: Record<PostStep["state"], StateLook> = {
  pending: { label: "Not done", tone: "neutral", icon: CircleDashed },
  done: { label: "Done", tone: "green", icon: CircleCheck },
  skipped: { label: "Skipped", tone: "neutral", icon: CircleMinus },
  failed: { label: "Failed", tone: "red", icon: CircleAlert },
};

export const STEP_WORDS: Record<PostStep["kind"], { name: string; promise: string }> = {
  comment: { name: "Comment", promise: "Post this comment, or put it in place of Watchbill's earlier one." },
  label: { name: "PARTIAL label", promise: "Add the label PARTIAL." },
  unlabel: { name: "PARTIAL label", promise: "Remove the label PARTIAL, since this session is not red." },
  project: { name: "Project", promise: "Set its Status to Ready in each project that has that option." },
};
