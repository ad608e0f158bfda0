import { clip, storable } from "@/lib/core/text";
import { BRIEF_TITLE, DEGRADED_TITLE } from "@/lib/recovery/brief/entry";
import type { RefScope } from "@/lib/recovery/text/mentions";
import type { CompactionEvent, EventBase, SummaryEvent, TranscriptEvent } from "@/lib/transcripts/events";
import type { Replayed } from "@/lib/transcripts/replay";
import { type Facts, noFacts, noteFacts } from "./facts";
import type { Boundary, CompactionView } from "./views";

const MAX_PASSAGES = 40;
const MAX_PASSAGE_LENGTH = 2000;

/** A session from one compaction to the next. */
export interface Stretch {
  /** The compaction that opens it, and what that left. Null for the first. */
  boundary: Boundary | null;
  summary: SummaryEvent | null;
  brief: string | null;
  firstTokens: number | null;
  facts: Facts;
  talk: CompactionView["before"];
  /** When its last prompt, reply or call was made. */
  workedAt: number | null;
}

export function boundaryOf(
  { at, trigger, tokensBefore }: EventBase & CompactionEvent,
  index: number,
): Boundary {
  return { index, trigger, tokensBefore, at: at === null ? null : new Date(at).toJSON() };
}

function open(boundary: Boundary | null): Stretch {
  const talk = { firstIndex: boundary?.index ?? 0, prompts: 0, toolCalls: 0, passages: [], leftOut: 0 };
  return { boundary, summary: null, brief: null, firstTokens: null, facts: noFacts(), talk, workedAt: null };
}

function noteTalk({ talk }: Stretch, event: TranscriptEvent, index: number): void {
  if (event.kind === "tool-call") talk.toolCalls++;
  if (event.kind === "prompt") talk.prompts++;
  if (event.kind !== "prompt" && (event.kind !== "reply" || event.channel !== "text")) return;
  const text = storable(clip(event.text, MAX_PASSAGE_LENGTH));
  talk.passages.push({ index, speaker: event.kind === "prompt" ? "user" : "assistant", text });
  if (talk.passages.length <= MAX_PASSAGES) return;
  // Replies go first, so that a long turn does not push out the prompt that began it.
  const oldestReply = talk.passages
    .slice(0, MAX_PASSAGES / 2)
    .findIndex(({ speaker }) => speaker === "assistant");
  talk.passages.splice(Math.max(0, oldestReply), 1);
  talk.leftOut++;
}

function noteAftermath(stretch: Stretch, event: TranscriptEvent): void {
  if (event.kind === "summary") stretch.summary ??= event;
  if (event.kind === "usage" && !event.sidechain) stretch.firstTokens ??= event.contextTokens;
  // A brief that comes once the agent has gone on for a turn was asked for, and did not follow this compaction.
  const isBrief =
    event.kind === "notice" &&
    event.topic === "hook" &&
    [BRIEF_TITLE, DEGRADED_TITLE].some((title) => event.text.includes(title));
  if (isBrief && stretch.talk.prompts <= 1) stretch.brief ??= event.text;
}

export async function* stretchesOf(
  records: AsyncIterable<Replayed[]>,
  scope: RefScope,
): AsyncGenerator<{ stretch: Stretch; next: Boundary | null }> {
  let stretch = open(null);
  for await (const events of records) {
    for (const { event, index } of events.filter((each) => !each.event.sidechain)) {
      if (event.kind === "compaction") {
        const next = boundaryOf(event, index);
        yield { stretch, next };
        stretch = open(next);
        continue;
      }
      if (["prompt", "reply", "tool-call"].includes(event.kind))
        stretch.workedAt = event.at ?? stretch.workedAt;
      noteAftermath(stretch, event);
      noteTalk(stretch, event, index);
      noteFacts(stretch.facts, event, index, scope);
    }
  }
  yield { stretch, next: null };
}
