import type { Prisma } from "@/lib/db/types";
import { Dice, times } from "../recovery/dice";
import type { Member, Team } from "../recovery/team";
import { type History, minutesAgo } from "../recovery-quality/history";
import { DEVELOPMENT } from "../recovery-quality/phrasings/development";
import { fill } from "../recovery-quality/wording";

export const MEMORIES = 100_000;
const BATCH = 2000;
const TURNS_PER_SESSION = 40;
/** The share of memories that name the lane's own file, and so answer to the recovery's searches. */
const ON_LANE = 0.03;
const SYLLABLES = [
  "ba",
  "cor",
  "den",
  "ex",
  "fil",
  "gra",
  "hu",
  "in",
  "jo",
  "kel",
  "lu",
  "mar",
  "no",
  "pre",
  "ro",
  "sta",
  "ti",
  "ver",
];

function memoryMaker(
  { lane }: History,
  members: readonly Member[],
  projectId: string,
): (index: number) => Prisma.MemoryCreateManyInput {
  const dice = new Dice("memories");
  const rareWords = times(30_000, () => times(dice.between(2, 4), () => dice.pick(SYLLABLES)).join(""));
  // By Zipf's law: a word's frequency falls with its rank.
  const rare = (): string => rareWords[Math.floor(rareWords.length ** dice.fraction()) - 1] ?? "";
  const { turns, log } = DEVELOPMENT.noise;

  return (index) => {
    const session = Math.floor(index / TURNS_PER_SESSION);
    const slots = dice.chance(ON_LANE)
      ? { ...lane }
      : { file: `src/${rare()}/${rare()}.ts`, symbol: `${rare()}Service` };
    const [prompt, reply] = fill(dice, dice.pick(turns), slots).parts;
    const sentence = (): string =>
      `${fill(dice, dice.pick(log), slots).parts[0]} ${times(5, rare).join(" ")}.`;
    const number = dice.between(1, 3000);
    return {
      id: `00000000-0000-8000-8000-${String(index).padStart(12, "0")}`,
      kind: dice.chance(0.1) ? "note" : "turn",
      seatId: members[session % members.length]?.id ?? "",
      projectId,
      sessionId: `session-${session}`,
      at: minutesAgo(50_000 + (MEMORIES - index) * 4),
      prompt: `${prompt} (#${number})`,
      thought: dice.chance(0.3) ? sentence() : "",
      response: [reply, ...times(dice.chance(0.05) ? 20 : dice.between(1, 4), sentence)].join(" "),
      toolCalls: dice.between(0, 30),
      tools: ["Bash", "Edit"],
      files: [slots.file],
      refs: [`${lane.repo}#${number}`],
    };
  };
}

/** All in one project, which is the worst case. Written as rows, since importing as many turns takes minutes. */
export async function loadMemories(
  { system }: Team,
  history: History,
  members: readonly Member[],
): Promise<void> {
  const project = await system.store.read.project.findFirstOrThrow();
  const memory = memoryMaker(history, members, project.id);
  for (let from = 0; from < MEMORIES; from += BATCH) {
    const data = times(BATCH, (index) => memory(from + index));
    await system.store.write((tx) => tx.memory.createMany({ data }));
  }
}
