import { Dice, times } from "../recovery/dice";
import { writeHandover } from "./handover";
import {
  AGO,
  type Draft,
  type History,
  MATES,
  minutesAgo,
  type Pressure,
  SEAT,
  type Turn,
  UNRELATED,
  type Worded,
} from "./history";
import { DEVELOPMENT } from "./phrasings/development";
import { HELD_OUT } from "./phrasings/held-out";
import type { Phrasings } from "./phrasings/model";
import { plantChanges } from "./plant-github";
import { WORDED_PLANTS } from "./plant-words";
import { fill } from "./wording";

export const SETS = { development: DEVELOPMENT, "held-out": HELD_OUT };
export type SetName = keyof typeof SETS;

const HISTORIES = 40;

const PRESSURES: Pressure[] = [
  { name: "quiet", unread: 4, handoverBytes: 600 },
  { name: "quiet", unread: 8, handoverBytes: 1500 },
  { name: "no handover", unread: 12, handoverBytes: 0 },
  { name: "busy", unread: 30, handoverBytes: 3000 },
  { name: "busy", unread: 40, handoverBytes: 7000 },
  { name: "200 unread", unread: 200, handoverBytes: 1500 },
  { name: "30 KB handover", unread: 10, handoverBytes: 30_000 },
  { name: "200 unread, 30 KB, not ASCII", unread: 200, handoverBytes: 30_000, foreign: true },
];

const turnOf = ({ parts: [prompt, reply] }: Worded): Turn => ({ prompt, reply });

function emptyDraft(seed: string, phrasings: Phrasings, pressure: Pressure): Draft {
  const dice = new Dice(seed);
  let number = dice.between(300, 900);
  const freshNumber = (): number => {
    number += dice.between(1, 9);
    return number;
  };
  const base = dice.pick(phrasings.lanes);
  const [issue, pr] = [freshNumber(), freshNumber()];
  const lane = {
    ...base,
    issue,
    pr,
    branch: `${dice.pick(["feat/", `${issue}-`])}${base.topic.replace(" ", "-")}`,
  };
  const others = times(UNRELATED.to - UNRELATED.from + 1, (index) => ({ number: UNRELATED.from + index }));
  const repo = {
    issues: [...others, { number: issue, title: `Support ${lane.topic}`, assignees: ["octocat"] }],
    pulls: [{ number: pr, title: `Add ${lane.topic}`, branch: lane.branch, closes: [`#${issue}`] }],
  };
  return {
    ...{ seed, pressure, lane, dice, phrasings, repo, freshNumber },
    ...{ earlierTurns: [], turns: [], mail: [], notes: [], facts: [], claims: [], statusLines: [] },
    harness: dice.chance(0.5) ? "codex" : "claude-code",
    uncommitted: `scratch-${number}.patch`,
    world: { repos: { [lane.repo]: repo } },
    roadmap: { lines: [], changed: false },
    word: (templates, slots) => fill(dice, dice.pick(templates), { ...lane, ...slots }),
  };
}

function addConversation(draft: Draft): void {
  const { dice, phrasings, lane } = draft;
  const routine = (): Turn => turnOf(draft.word(phrasings.noise.turns));
  const last = draft.word(phrasings.lastTurns);
  const first = { ...routine(), prompt: draft.word(phrasings.tasks).parts[0] };
  draft.earlierTurns.push(...times(3, routine));
  draft.turns.push(first, ...times(dice.between(8, 20), routine), turnOf(last));
  draft.facts.push(
    { kind: "the task", spans: [lane.topic, `#${lane.issue}`] },
    { kind: "the step it was about to take", spans: last.spans[1] },
    { kind: "uncommitted file", spans: [draft.uncommitted] },
  );
}

function addNoise(draft: Draft): void {
  const { dice, pressure, phrasings } = draft;
  const { noise, foreign } = phrasings;
  for (let index = 0; index < pressure.unread + 5; index++) {
    const [subject, body] = draft.word(
      pressure.foreign && dice.chance(0.6) ? foreign.noise : noise.inbox,
    ).parts;
    const to = dice.chance(0.6) ? "AGENT:*" : `@${SEAT}`;
    const [read, urgent] = [index >= pressure.unread, dice.chance(0.04)];
    draft.mail.push({ ago: dice.between(2, 200), from: dice.pick(MATES), to, subject, body, read, urgent });
  }
  for (let left = dice.between(2, 10); left > 0; left--) {
    const [subject, body] = draft.word(noise.outbox).parts;
    draft.mail.push({ ago: dice.between(5, 230), from: SEAT, to: `@${dice.pick(MATES)}`, subject, body });
  }
  for (let left = 30; left > 0; left--) {
    const by = dice.pick([SEAT, ...MATES]);
    draft.notes.push({ ago: dice.between(3000, 40_000), by, ...turnOf(draft.word(noise.notes)) });
  }
  draft.roadmap.lines = times(dice.between(8, 60), () => draft.word(noise.roadmap).parts[0]);
}

function generate(seed: string, phrasings: Phrasings, pressure: Pressure): History {
  const draft = emptyDraft(seed, phrasings, pressure);
  addConversation(draft);
  addNoise(draft);
  for (const plant of WORDED_PLANTS) if (draft.dice.chance(0.7)) plant(draft);
  plantChanges(draft);
  if (pressure.handoverBytes > 0) writeHandover(draft);
  const { lines, changed } = draft.roadmap;
  const changedAt = minutesAgo(changed ? AGO.github : 50_000).toISOString();
  draft.repo.files = { "ROADMAP.md": { text: `# Roadmap\n\n${lines.join("\n")}\n`, changedAt } };
  return draft;
}

export function historiesOf(set: SetName): History[] {
  return times(HISTORIES / PRESSURES.length, (round) =>
    PRESSURES.map((pressure, index) =>
      generate(`${set}-${round * PRESSURES.length + index + 1}`, SETS[set], pressure),
    ),
  ).flat();
}
