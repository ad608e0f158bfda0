import type { Context } from "@/lib/core/context";
import { BM25_ALONE, METHOD, type Method } from "@/lib/memory/rank";
import { DIALECTS, withBenchStore } from "./recall/bench-store";
import { type LoadedSet, load, type Shares } from "./recall/protocol";
import { codingSet, locomoSets } from "./recall/sets";
import type { Result } from "./result";

const TARGET = 76;
const STEPS: [string, keyof Method][] = [
  ["neighbouring turns", "nearby"],
  ["the prompt as a title", "prompt"],
  ["the session", "session"],
  ["irregular forms", "irregularForms"],
  ["dates", "dates"],
];

const mean = (shares: Shares): number =>
  (100 * shares.reduce((sum, share) => sum + share, 0)) / shares.length;
const figure = (shares: Shares): string => `${mean(shares).toFixed(1)}%`;

async function each(sets: readonly LoadedSet[], run: (set: LoadedSet) => Promise<Shares>): Promise<Shares[]> {
  const all: Shares[] = [];
  for (const set of sets) all.push(await run(set));
  return all;
}

/** The parameters were chosen on the first conversation. */
function split([tuned = [], ...heldOut]: Shares[]): string {
  return `${figure([...tuned, ...heldOut.flat()])} (tuned on ${figure(tuned)}, held out ${figure(heldOut.flat())})`;
}

async function printSteps(coding: LoadedSet, conversations: readonly LoadedSet[]): Promise<void> {
  let method = BM25_ALONE;
  for (const [name, key] of [["BM25 without stop words", null] as const, ...STEPS]) {
    if (key) method = { ...method, [key]: METHOD[key] };
    const locomo =
      conversations.length > 0 ? split(await each(conversations, (set) => set.byMethod(method))) : "not read";
    console.log(
      `${key ? "and " : ""}${name}: LoCoMo ${locomo}; coding ${figure(await coding.byMethod(method))}`,
    );
  }
}

async function measure(system: Context): Promise<Result[]> {
  const shared = process.env.WATCHBILL_TEST_SHARED;
  const { dialect } = system.store;
  const coding = await load(system, codingSet());
  const conversations: LoadedSet[] = [];
  for (const set of shared ? locomoSets(shared) : []) conversations.push(await load(system, set));
  if (dialect === "sqlite" && process.argv.includes("--steps")) await printSteps(coding, conversations);

  const [ours, plain] = [await coding.throughMcp(), await coding.byMethod(BM25_ALONE)];
  const count = (sign: number): number =>
    ours.filter((share, at) => Math.sign(share - (plain[at] ?? 0)) === sign).length;
  const ofCoding = {
    name: `Recall@10 on ${ours.length} model-labelled coding questions, ${dialect}`,
    measured: `${figure(ours)}; BM25 alone ${figure(plain)}; better on ${count(1)} and worse on ${count(-1)}`,
    target: "above BM25",
    met: mean(ours) > mean(plain),
  };
  if (conversations.length === 0) return [ofCoding];
  const shares = await each(conversations, (set) => set.throughMcp());
  const name = `Recall@10 on ${shares.flat().length} LoCoMo questions, ${dialect}`;
  return [
    { name, measured: split(shares), target: `${TARGET}%`, met: mean(shares.flat()) >= TARGET },
    ofCoding,
  ];
}

/** `--steps` adds the methods one at a time. */
export async function benchRecall(): Promise<Result[]> {
  const results: Result[] = [];
  for (const dialect of DIALECTS) results.push(...(await withBenchStore(dialect, measure)));
  return results;
}
