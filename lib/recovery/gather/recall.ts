import type { Context } from "@/lib/core/context";
import { type FoundMemory, searchMemories } from "@/lib/memory/search";
import { liveSince } from "@/lib/seats/presence";
import { isAbout, termOf } from "../anchors";
import type { Anchor, Turn } from "../evidence";
import { shownTurns } from "../shown-turns";
import { weighDecision } from "../text/excerpt";
import { Rarity } from "../text/rarity";
import { keywordsOf } from "../text/wording";
import type { Subject } from "./subject";
import { turnOf } from "./turns";

const MAX_RECALLED = 4;
const CANDIDATES = 40;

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
): Promise<Turn[]> {
  if (anchors.length === 0) return [];
  const { seat, project } = subject;
  const running = [...subject.running, ...(await neighboursOf(ctx, subject))];
  const oldestShown = turns.findIndex(({ id }) => id === shownTurns(turns).at(-1)?.id);
  const found = await searchMemories(
    { ...ctx, caller: { kind: "seat", id: seat.id, name: seat.name, sessionId: null } },
    {
      terms: anchors.map(termOf),
      projectId: project.id,
      excludeIds: turns.slice(0, oldestShown + 1).map(({ id }) => id),
      limit: CANDIDATES,
    },
  );
  return decisionsFirst(found)
    .filter(({ kind, sessionId }) => kind === "note" || !running.includes(sessionId ?? ""))
    .map((memory) => turnOf(memory, memory.seat.name, false))
    .filter((memory) => isAbout(memory, anchors))
    .filter((memory, at, all) => !all.slice(0, at).some((earlier) => repeats(memory, earlier)))
    .slice(0, MAX_RECALLED);
}
