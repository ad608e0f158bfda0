import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { type Dice, times } from "@/lib/demo/dice";
import { parseLedger } from "@/lib/recovery/self-report/parse";
import { checkViewSchema } from "@/lib/recovery/views";
import { encodingOf } from "@/lib/transcripts/lines/encoding";
import { RecordSplitter } from "@/lib/transcripts/lines/splitter";
import { redactRecordLine, redactText } from "@/lib/transcripts/redact";
import { fixture } from "../../support/formats";
import { cases, mutateBytes, mutateJson, mutateText, SCALE } from "../../support/fuzz/mutate";

const LONG = { timeout: 60_000 * SCALE };
const RECORDS = ["claude-code/fork.jsonl", "codex/classic-tools.jsonl", "pi/session.jsonl"]
  .flatMap((name) => readFileSync(fixture(name), "utf8").split("\n"))
  .filter((line) => line && line.length < 3000);

const worn = (dice: Dice, text: string, pieces: readonly string[]) =>
  times(dice.between(1, 6), () => null).reduce((last: string) => mutateText(dice, last, pieces), text);

const LEDGER = `## context-recovery:
- mailbox: 2 unread (one from @tern)
- outbox: none
- **recency**: 5 turns
- semantic: failed
- live-state: #12 open,
  checks passing
confidence: degraded (semantic)
lane-state: working on #12`;

test("a damaged ledger is read, within bounds, or taken for none", LONG, () => {
  const pieces = [
    ...LEDGER.split("\n").map((line) => `\n${line}\n`),
    "```",
    "\r",
    "> ",
    "(",
    "<x>",
    "inbound:",
    "*",
  ];
  const found = new Set<boolean>();
  for (const { name, dice } of cases("ledger", 1500)) {
    const ledger = parseLedger(worn(dice, LEDGER, pieces));
    found.add(ledger !== null);
    if (!ledger) continue;
    expect(ledger.text.split("\n").length, name).toBeLessThanOrEqual(61);
    for (const { key, status, summary } of ledger.checks) {
      checkViewSchema.pick({ key: true, status: true }).parse({ key, status });
      expect(summary.length, name).toBeLessThanOrEqual(2000);
    }
  }
  expect(found.size).toBe(2);
});

const SECRET_FORMS = [
  ...[
    'password = "Zx81kQ0pLm42"',
    "export API_KEY=Zx81kQ0pLm42",
    "Authorization: Bearer Zx81kQ0pLm42Zx81kQ0p",
  ],
  ...[
    "postgres://app:Zx81kQ0pLm42@db/app",
    "curl -u app:Zx81kQ0pLm42",
    "--token Zx81kQ0pLm42",
    "Cookie: sid=Zx81kQ0pLm42",
  ],
  ...[
    `-----BEGIN RSA ${"PRIVATE"} KEY-----\n${"MIIE".repeat(16)}\n`,
    "cat .env\n",
    '{"secret":"Zx81kQ0pLm42"}',
  ],
  ...['"', "'", "\\", '\\"', "\n", "\\n", "[REDACTED]", "=", ": "],
];
const TOKEN = `ghp_${"aB3".repeat(12)}`;

test("no surrounding text hides a token from the redactor, and a record stays JSON", LONG, () => {
  for (const { name, dice } of cases("redactor", 1000)) {
    const noise = () => worn(dice, times(3, () => dice.pick(SECRET_FORMS)).join(" "), SECRET_FORMS);
    const text = `${noise()} ${TOKEN} ${noise()}`;
    expect(redactText(text), name).not.toContain(TOKEN);

    const record = `{"record":${mutateJson(dice, dice.pick(RECORDS))},"output":${JSON.stringify(text)}}`;
    const redacted = redactRecordLine(record);
    expect(redacted.includes(TOKEN), name).toBe(false);
    expect(Object.keys(JSON.parse(redacted)), name).toEqual(["record", "output"]);
    const torn = `${mutateBytes(dice, Buffer.from(dice.pick(RECORDS)))} ${TOKEN} "`;
    expect(redactRecordLine(torn).includes(TOKEN), name).toBe(false);
  }
});

function split(bytes: Buffer, nextSize: () => number) {
  const splitter = new RecordSplitter(encodingOf(bytes), 0, 2500);
  const batches = [];
  for (let from = 0, to = 0; from < bytes.length; from = to) {
    to = from + nextSize();
    batches.push(splitter.push(Buffer.from(bytes.subarray(from, to))));
  }
  batches.push(splitter.finish(false));
  return batches.flatMap(({ records }) => records.map(({ text }) => text));
}

test("damaged bytes give the same records however they arrive, and each is JSON", LONG, () => {
  for (const { name, dice } of cases("splitter", 300)) {
    const text = times(6, () => dice.pick(RECORDS)).join(dice.pick(["\n", "\r\n", "", "\n\0"]));
    const whole = dice.chance(0.3) ? Buffer.from(`\ufeff${text}`, "utf16le") : Buffer.from(text);
    const bytes = mutateBytes(dice, whole);
    const records = split(bytes, () => bytes.length);
    expect(
      split(bytes, () => dice.between(1, 900)),
      name,
    ).toEqual(records);
    for (const record of records) expect(JSON.parse(record), name).toBeTypeOf("object");
  }
});
