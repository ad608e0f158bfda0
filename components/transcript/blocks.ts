import type { TranscriptItem } from "@/lib/transcripts/views";

export type ItemOf<Kind extends TranscriptItem["kind"]> = Extract<TranscriptItem, { kind: Kind }>;

/** A call with its result. A page can start between the two, so either may be missing. */
export interface ToolUse {
  kind: "tool";
  index: number;
  call?: ItemOf<"tool-call">;
  result?: ItemOf<"tool-result">;
}

/** What the agent did between two things that it said. */
export type Step = ToolUse | ItemOf<"reply"> | ItemOf<"notice">;

export type Block =
  | { kind: "work"; index: number; sidechain: boolean; steps: Step[] }
  | ItemOf<"prompt" | "reply" | "compaction" | "summary" | "notice">;

/** Folds each run of tool calls and thoughts into one block, and puts each result with its call. */
export function toBlocks(items: readonly TranscriptItem[]): Block[] {
  const blocks: Block[] = [];
  const calls = new Map<string, ToolUse>();

  function addStep(step: Step, sidechain: boolean): void {
    const last = blocks.at(-1);
    if (last?.kind === "work" && last.sidechain === sidechain) last.steps.push(step);
    else blocks.push({ kind: "work", index: step.index, sidechain, steps: [step] });
  }

  for (const item of items) {
    const { index, sidechain } = item;
    if (item.kind === "tool-call") {
      const use: ToolUse = { kind: "tool", index, call: item };
      calls.set(item.callId, use);
      addStep(use, sidechain);
    } else if (item.kind === "tool-result") {
      const use = calls.get(item.callId);
      if (use) use.result = item;
      else addStep({ kind: "tool", index, result: item }, sidechain);
    } else if (item.kind === "reply" && item.channel === "thinking") addStep(item, sidechain);
    else if (item.kind === "notice" && item.topic !== "error" && blocks.at(-1)?.kind === "work")
      addStep(item, sidechain);
    else blocks.push(item);
  }
  return blocks;
}
