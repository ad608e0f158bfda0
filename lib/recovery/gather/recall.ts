import type { Context } from "@/lib/core/context";
import { clip } from "@/lib/core/text";
import { nearest } from "@/lib/embeddings/nearest";
import { recallMemories } from "@/lib/memory/fuse";
import { BM25_ALONE } from "@/lib/memory/rank";
import type { FoundMemory } from "@/lib/memory/search";
import { liveSince } from "@/lib/seats/presence";
import { isAbout, termOf } from "../anchors";
import type { Anchor, Evidence, Turn } from "../evidence";
import { isNotification, shownTurns } from "../shown-turns";
import { weighDecision } from "../text/excerpt";
import { Rarity } from "../text/rarity";
import { keywordsOf } from "../text/wording";
import type { Subject } from "./subject";
import { turnOf } from "./turns";

const MAX_RECALLED = 4;
const CANDIDATES = 40;
/** The cosine from which the nearest memory is recalled though it names no anchor. */
const NEAR_ENOUGH = 0.6;
const MAX_PROMPT = 300;

/** Refs and file names mean little to a model without the words around them. */
function meaningOf(anchors: readonly Anchor[], turns: readonly Turn[]): string {
  const asked = turns.find((turn) => turn.prompt && !isNotification(turn))?.prompt ?? "";
  return `${anchors.map(termOf).join(", ")}\n${clip(asked, MAX_PROMPT)}`;
}

/** Embeds the query before a compaction, as the hook after it does not wait for the endpoint. */
export async function recallAhead(
  ctx: Context,
  { project }: Subject,
  anchors: readonly Anchor[],
  turns: readonly Turn[],
): Promise<void> {
  if (anchors.length > 0) await nearest(ctx, meaningOf(anchors, turns), { projectId: project.id }, 1);
}

/** Other seats' agents at work in the same folder, whose turns could be taken for this one's own. */
async function neighboursOf(ctx: Context, { seat, session }: Subject): Promise<string[]> {
  if (!session?.checkoutDir) return [];
  const sessions = await ctx.store.read.session.findMany({
    where: {
      checkoutDir: session.checkoutDir,
      seat: { host: seat.host, id: { not: seat.id } },
      activity: { not: "ended" },
      lastActivityAt: { gt: liveSince(ctx.now()) },
    },
    select: { externalId: true },
  });
  return sessions.map(({ externalId }) => externalId);
}

/** The index favours a short routine note that names an anchor. What was settled, and is said once, matters more. */
function decisionsFirst(found: readonly FoundMemory[]): FoundMemory[] {
  const read = found.map((memory) => {
    const said = `${memory.thought.slice(0, 2000)}\n${memory.response.slice(-2000)}`;
    return { memory, said, words: keywordsOf(said) };
  });
  const rarity = new Rarity(read.map(({ words }) => words));
  const worth = ({ memory, said, words }: (typeof read)[number]): number =>
    Math.sqrt(memory.score) * (1 + 2 * weighDecision(said)) * (0.2 + rarity.novelty(words));
  return read
    .map((each) => ({ memory: each.memory, worth: worth(each) }))
    .sort((a, b) => b.worth - a.worth)
    .map(({ memory }) => memory);
}

function repeats(a: Turn, b: Turn): boolean {
  return a.prompt === b.prompt && a.thought === b.thought && a.response === b.response;
}

/** Searched as the seat, so that the brief is the same whoever asked for it. */
export async function recall(
  ctx: Context,
  subject: Subject,
  anchors: readonly Anchor[],
  turns: readonly Turn[],
  wait: boolean,
): Promise<Pick<Evidence, "recalled" | "retrieval">> {
  if (anchors.length === 0) return { recalled: [] };
  const { seat, project } = subject;
  const running = [...subject.running, ...(await neighboursOf(ctx, subject))];
  const oldestShown = turns.findIndex(({ id }) => id === shownTurns(turns).at(-1)?.id);
  const { memories, ...retrieval } = await recallMemories(
    { ...ctx, caller: { kind: "seat", id: seat.id, name: seat.name, sessionId: null } },
    {
      terms: anchors.map(termOf),
      projectId: project.id,
      excludeIds: turns.slice(0, oldestShown + 1).map(({ id }) => id),
      limit: CANDIDATES,
    },
    // The anchors recur all through the lane's routine turns, so context would raise those above a decision.
    { text: meaningOf(anchors, turns), wait, method: BM25_ALONE },
  );
  const isOthersWork = ({ kind, sessionId }: FoundMemory): boolean =>
    kind !== "note" && running.includes(sessionId ?? "");
  const [closest] = memories
    .filter((memory) => (memory.similarity ?? 0) >= NEAR_ENOUGH && !isOthersWork(memory))
    .sort((a, b) => (b.similarity ?? 0) - (a.similarity ?? 0));
  const recalled = decisionsFirst(memories)
    .filter((memory) => !isOthersWork(memory))
    .map((memory) => turnOf(memory, memory.seat.name, false))
    .filter((memory) => memory.id === closest?.id || isAbout(memory, anchors))
    .filter((memory, at, all) => !all.slice(0, at).some((earlier) => repeats(memory, earlier)))
    .slice(0, MAX_RECALLED);
  return { recalled, retrieval };
}
