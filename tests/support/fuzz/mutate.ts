import { gzipSync } from "node:zlib";
import { Dice, times } from "@/lib/demo/dice";
import { zstdOf } from "../other-formats";

const SEED = process.env.WATCHBILL_TEST_FUZZ_SEED ?? "suite";
/** How many times the suite's number of cases. `npm run test:fuzz` sets both. */
export const SCALE = Number(process.env.WATCHBILL_TEST_FUZZ_SCALE ?? 1);

/** Each case has dice of its own, named so that a failure says which it was. */
export function* cases(topic: string, count: number) {
  for (let nth = 0; nth < count * SCALE; nth++) {
    const name = `${topic}, case ${nth} of seed ${SEED}`;
    yield { name, nth, dice: new Dice(name) };
  }
}

const DEEP = 20_000;
const WORDS = [
  "__proto__",
  "constructor",
  "toString",
  "length",
  "",
  " ",
  "\0",
  "\ud800",
  "a\udc00",
  "\u2028",
  "../..",
];
const DATES = [
  "+275760-09-13T00:00:00Z",
  "-271821-04-20T00:00:00Z",
  "0000-01-01T00:00:00Z",
  "9999-12-31T23:59:59Z",
];

/** As JSON text, since no value stands for some of them. */
const HOSTILE = [
  ...[...WORDS, ...DATES, "x".repeat(70_000), "9".repeat(400), "{", "[]"].map((text) => JSON.stringify(text)),
  ...[
    "null",
    "true",
    "0",
    "-0",
    "-1",
    "0.5",
    "2147483648",
    "9007199254740993",
    "8.64e15",
    "1e300",
    "1e999",
    "-1e999",
  ],
  ...["[]", "{}", "[null]", "[[]]", '{"toString":1}', '{"length":1e9}', '{"__proto__":{"polluted":true}}'],
  '{"constructor":{"prototype":{"polluted":true}}}',
  "[".repeat(DEEP) + "]".repeat(DEEP),
  `${'{"content":'.repeat(DEEP)}1${"}".repeat(DEEP)}`,
];
const HOLE = "<hole>";

type Place = [parent: Record<string, unknown>, key: string];

function placesIn(node: unknown): Place[] {
  if (typeof node !== "object" || node === null) return [];
  return Object.entries(node).flatMap(([key, child]) => [[node, key] as Place, ...placesIn(child)]);
}

export function mutateText(dice: Dice, text: string, pieces: readonly string[] = []): string {
  const from = dice.between(0, text.length);
  const to = Math.min(text.length, from + dice.between(0, 40));
  const middle = dice.pick([
    "",
    dice.pick([...WORDS, ...pieces]),
    dice.pick([...WORDS, ...pieces]) + text.slice(from, to),
    text.slice(from, to).repeat(dice.between(2, 50)),
    String.fromCharCode(...times(8, () => dice.between(0, dice.pick([0x7f, 0xffff])))),
  ]);
  return text.slice(0, from) + middle + text.slice(to);
}

/** One change at any depth, as JSON text. Wholly random JSON would never get past a reader's first check. */
export function mutateJson(dice: Dice, json: string, donor: string = json): string {
  const root = JSON.parse(json);
  const places = placesIn(root);
  if (places.length === 0) return dice.pick(HOSTILE);
  const [parent, key] = dice.pick(places);
  const old = parent[key];
  const given = placesIn(JSON.parse(donor));
  const [giver, gift] = given.find((place) => place[1] === key && dice.chance(0.7)) ??
    dice.pick(given) ?? [{}, ""];
  let filling = dice.pick(HOSTILE);
  parent[key] = HOLE;
  const way = dice.pick(["hostile", "hostile", "hostile", "within", "within", "borrow", "drop", "rename"]);
  if (way === "borrow") filling = JSON.stringify(giver[gift] ?? null);
  if (way === "drop" || way === "rename") delete parent[key];
  if (way === "rename" && !Array.isArray(parent))
    Object.defineProperty(parent, dice.pick(WORDS), { value: old, enumerable: true });
  // Codex keeps JSON inside strings.
  if (way === "within" && typeof old === "string")
    filling = JSON.stringify(isJsonObject(old) ? mutateJson(dice, old) : mutateText(dice, old));
  return JSON.stringify(root).replace(`"${HOLE}"`, () => filling);
}

function isJsonObject(text: string) {
  try {
    return text.startsWith("{") && Boolean(JSON.parse(text));
  } catch {
    return false;
  }
}

/** Changes, drops, repeats and moves records. The first few mostly stay, so that the file is still recognised. */
export function mutateRecords(dice: Dice, lines: readonly string[]): string[] {
  return lines.flatMap((line, index) => {
    if (dice.chance(index < 3 ? 0.85 : 0.4)) return line;
    if (dice.chance(0.1)) return dice.pick([[], [line, line], [dice.pick(lines), line]]);
    return mutateJson(dice, line, dice.pick(lines));
  });
}

export function mutateBytes(dice: Dice, bytes: Buffer): Buffer {
  let result = bytes;
  for (let count = dice.between(1, 8); count > 0; count--) {
    const from = dice.between(0, dice.chance(0.2) ? Math.min(32, result.length) : result.length);
    const noise = Buffer.from(
      times(dice.between(0, 12), () => dice.pick([0, 10, 34, 92, 255, dice.between(0, 255)])),
    );
    const resume = dice.chance(0.05) ? result.length : from + dice.pick([0, noise.length, noise.length, 200]);
    result = Buffer.concat([result.subarray(0, from), noise, result.subarray(resume)]);
  }
  return result;
}

/** In any of the encodings and compressions that a transcript may have. */
export function encode(dice: Dice, text: string): Buffer {
  const plain = () => Buffer.from(text);
  const ways = [
    plain,
    plain,
    plain,
    () => Buffer.from(`\ufeff${text}`, "utf16le"),
    () => gzipSync(text),
    () => zstdOf(text),
  ];
  return dice.pick(ways)();
}
