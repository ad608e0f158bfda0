import { Dice, times } from "../recovery/dice";

const COMMON =
  `the to a and of is in it that for const this with not on return if be as from import test file error
  string type export function we can state value name await now run src will are an new data so but or check use add
  result id path should when let null true false update code lane list user row fix change set get config build request
  session index parse cache queue retry token schema branch worker render limit fetch review grid store event client`.split(
    /\s+/,
  );
const SYLLABLES =
  "ba ce di fo gu ha ke li mo nu pa re si to vu wa xe yo zi an el in or us ter con pro ex ing ed".split(" ");
const FOREIGN = ["café", "résumé", "naïve", "Übergabe", "数据库", "压缩", "会话状态", "搜索", "→", "✓"];
const WORDS = 20_000;
const NAMES = 40_000;

const capital = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

/** Roughly by Zipf's law: the item of rank r comes up in proportion to 1/r. */
function zipf<T>(dice: Dice, items: readonly T[]): T {
  return items[Math.floor(2 * (items.length / 2 + 1) ** dice.fraction()) - 2] as T;
}

const maker = new Dice("vocabulary");

/** The commonest first. */
export const VOCABULARY = [
  ...new Set([
    ...COMMON,
    ...times(WORDS, (rank) =>
      times(rank < 500 ? 2 : maker.between(3, 4), () => maker.pick(SYLLABLES)).join(""),
    ),
  ]),
];
const noun = (dice: Dice): string => zipf(dice, NOUNS);
const NOUNS = VOCABULARY.slice(20);
export const IDENTIFIERS = times(
  NAMES,
  () => noun(maker) + times(maker.between(1, 2), () => capital(noun(maker))).join(""),
);
export const PATHS = times(
  NAMES / 8,
  () => `src/${noun(maker)}/${capital(noun(maker))}.${maker.pick(["ts", "tsx", "go"])}`,
);

/** What one session says. It keeps returning to a few names, files and lines, as real work does. */
export class Language {
  private readonly names: string[];
  private readonly paths: string[];
  private readonly words: string[];
  private readonly lines: string[] = [];

  constructor(private readonly dice: Dice) {
    this.names = times(250, () => zipf(dice, IDENTIFIERS));
    this.paths = times(40, () => zipf(dice, PATHS));
    this.words = times(600, () => noun(dice));
  }

  word(): string {
    return zipf(this.dice, this.dice.chance(0.5) ? this.words : VOCABULARY);
  }

  name(): string {
    return zipf(this.dice, this.dice.chance(0.3) ? this.names : this.words);
  }

  path(): string {
    return zipf(this.dice, this.paths);
  }

  prose(words: number): string {
    const { dice } = this;
    const next = (): string => {
      const roll = dice.fraction();
      if (roll > 0.06) return roll > 0.92 ? `${this.word()}${roll > 0.96 ? "." : ","}` : this.word();
      if (roll > 0.02) return `\`${zipf(dice, this.names)}\``;
      if (roll > 0.006) return this.path();
      return roll > 0.003 ? `#${dice.between(20_000, 22_000)}` : dice.pick(FOREIGN);
    };
    return `${capital(times(dice.between(Math.ceil(words / 3), words * 2), next).join(" "))}.`;
  }

  private newLine(): string {
    const indent = "  ".repeat(this.dice.between(1, 4));
    switch (this.dice.between(0, 7)) {
      case 0:
        return `${indent}const ${this.name()} = await ${this.name()}.${this.name()}(${this.name()});`;
      case 1:
        return `${indent}if (${this.name()}.${this.name()} !== ${this.dice.between(0, 99)}) {`;
      case 2:
        return `${indent}return { ...${this.name()}, ${this.name()}: "${this.word()}" };`;
      case 3:
        return `${indent}// ${times(7, () => this.word()).join(" ")}`;
      case 4:
        return `export function ${this.name()}(${this.name()}: ${capital(this.name())}): string {`;
      case 5:
        return `${indent}expect(${this.name()}.${this.name()}).toEqual(${this.name()});`;
      default:
        return `${indent}}`;
    }
  }

  /** Files are read more than once, so half of all lines come from a stretch seen before. */
  code(count: number): string[] {
    const { dice, lines } = this;
    const from = dice.between(Math.max(0, lines.length - 1500), lines.length);
    const again = dice.chance(0.5) ? lines.slice(from, from + count) : [];
    const fresh = times(count - again.length, () => this.newLine());
    lines.push(...fresh);
    return [...again, ...fresh];
  }

  /** Most output is short, and a little of it is very long. */
  length(): number {
    return this.dice.chance(0.01)
      ? 900
      : this.dice.chance(0.2)
        ? this.dice.between(60, 220)
        : this.dice.between(1, 25);
  }

  output(): string {
    const { dice } = this;
    const count = this.length();
    if (dice.chance(0.6)) return this.code(count).join("\n");
    if (dice.chance(0.6))
      return this.code(count)
        .map((line) => `${this.path()}:${dice.between(1, 400)}:${line}`)
        .join("\n");
    return times(
      Math.min(count, 40),
      () => ` ✓ ${this.hex(7)} ${this.prose(6)} (${dice.between(1, 900)} ms)`,
    ).join("\n");
  }

  private bytes(count: number): Buffer {
    return Buffer.from(times(count, () => this.dice.between(0, 255)));
  }

  hex(length: number): string {
    return this.bytes(Math.ceil(length / 2))
      .toString("hex")
      .slice(0, length);
  }

  uuid(): string {
    return [8, 4, 4, 4, 12].map((length) => this.hex(length)).join("-");
  }

  /** A signature or encrypted reasoning, which nothing compresses. */
  opaque(bytes: number): string {
    return this.bytes(bytes).toString("base64");
  }
}
