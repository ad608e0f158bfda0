import {
  CircleDashed,
  CircleHelp,
  CirclePause,
  CirclePlay,
  CircleSlash,
  Gauge,
  Hand,
  Hourglass,
} from "lucide-react";
import type { StateLook } from "@/components/ui/badge";
import type { Presence } from "@/lib/seats/views";

export const PRESENCE_LOOKS: Record<Presence, StateLook> = {
  working: { label: "Working", tone: "accent", icon: CirclePlay },
  waiting: { label: "Waiting", tone: "orange", icon: Hand },
  stuck: { label: "Stuck", tone: "red", icon: Hourglass },
  "rate-limited": { label: "Rate-limited", tone: "yellow", icon: Gauge },
  idle: { label: "Idle", tone: "neutral", icon: CirclePause },
  offline: { label: "Offline", tone: "neutral", icon: CircleSlash },
  "never-connected": { label: "Not seen yet", tone: "neutral", icon: CircleDashed },
  unknown: { label: "Unknown", tone: "neutral", icon: CircleHelp },
};

const HARNESS_LABELS: Record<string, string> = {
  "claude-code": "Claude Code",
  codex: "Codex",
  gemini: "Gemini CLI",
  openclaw: "OpenClaw",
  nanoclaw: "NanoClaw",
};

/** The vendor's prefix and the release date say nothing that the harness's name has not. */
export function describeAgent({ harness, model }: { harness: string; model: string | null }): string {
  const label = Object.hasOwn(HARNESS_LABELS, harness) ? HARNESS_LABELS[harness] : harness;
  return [label, model?.replace(/^claude-|-\d{8}$/g, "")].filter(Boolean).join(" · ");
}

export function seatPath(name: string, tab: string = ""): string {
  return `/seats/${encodeURIComponent(name)}${tab}`;
}
