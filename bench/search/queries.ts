import { IDENTIFIERS, PATHS, VOCABULARY } from "../corpus/language";
import { Dice, times } from "../recovery/dice";

export interface Asked {
  kind: string;
  input: Record<string, string>;
}

const EACH = 20;

/** The same number of each kind, whether or not the corpus holds an answer. `seats` are names. */
export function queriesFor(seats: readonly string[]): Asked[] {
  const dice = new Dice("queries");
  const word = (from: number, to: number): string => VOCABULARY[dice.between(from, to)] ?? "";
  const common = (): string => word(0, 19);
  const kinds: Record<string, () => Asked["input"]> = {
    "one of the 20 commonest words": () => ({ q: common() }),
    "a rare word": () => ({ q: word(2000, 12_000) }),
    "a word that is nowhere": () => ({ q: `${word(500, 900)}qq` }),
    "three words": () => ({ q: `${word(20, 100)} ${word(20, 300)} ${word(100, 2000)}` }),
    "a phrase of common words": () => ({ q: `"${times(dice.between(2, 3), () => word(0, 60)).join(" ")}"` }),
    "an identifier": () => ({ q: IDENTIFIERS[dice.between(0, 3000)] ?? "" }),
    "a path": () => ({ q: PATHS[dice.between(0, 500)] ?? "" }),
    "a ref": () => ({ q: `#${dice.between(20_000, 22_000)}` }),
    "accents or Chinese": () => ({ q: dice.pick(["cafe", "résumé", "ubergabe", "数据", "压缩", "会话"]) }),
    "a word's beginning": () => ({ q: `${word(500, 3000).slice(0, 5)}*` }),
    "a common word, newest first": () => ({ q: common(), sort: "newest" }),
    "a common word, filtered": () => ({
      q: common(),
      ...dice.pick<Asked["input"]>([
        { seat: dice.pick(seats) },
        { tool: "Edit" },
        { speaker: "system" },
        { to: "2026-01-20" },
        { kind: "memory" },
      ]),
    }),
  };
  return dice.shuffled(
    Object.entries(kinds).flatMap(([kind, make]) => times(EACH, () => ({ kind, input: make() }))),
  );
}
