import { CircleCheck, CircleDashed, CircleX } from "lucide-react";
import type { StateLook } from "@/components/ui/badge";
import type { RuleView } from "@/lib/loadmap/model";
import type { SeatFile, SeatLoadMap } from "@/lib/loadmap/views";
import type { Proof } from "@/lib/reading/proof";

export type ShownMap = NonNullable<SeatLoadMap["map"]>;

export const PROOF_LOOKS: Record<Proof["state"], StateLook> = {
  "should-load": { label: "Should load", tone: "neutral", icon: CircleDashed },
  seen: { label: "Seen loaded", tone: "green", icon: CircleCheck },
  "not-seen": { label: "Not seen", tone: "red", icon: CircleX },
};

const SEEN_BY: Record<NonNullable<Proof["by"]>, string> = {
  harness: "The transcript shows that the harness loaded it.",
  hook: "The transcript shows that the hook injected it.",
  agent: "The transcript shows that the agent opened it.",
};

export function describeProof({ state, by }: Proof): string {
  if (by) return SEEN_BY[by];
  return state === "not-seen"
    ? "The transcript does not have it in this context."
    : "No transcript can tell yet.";
}

export const KINDS: Record<SeatFile["kind"], string> = {
  instructions: "Instructions",
  import: "Import",
  rule: "Rule",
  "memory-index": "Memory index",
  "memory-summary": "Memory summary",
  "memory-note": "Note",
  skill: "Skill",
};

export const LOADS: Record<SeatFile["loads"], string> = {
  start: "At start",
  "on-demand": "On demand",
  never: "Never",
};

const HOW: Record<RuleView["how"], string> = {
  run: "Checked by running",
  docs: "Read in the docs of",
  source: "Read in the source of",
};

export function describeCheck({ how, version }: RuleView): string {
  return `${HOW[how]} version ${version}.`;
}

export function figure(count: number): string {
  return count.toLocaleString("en-US");
}
