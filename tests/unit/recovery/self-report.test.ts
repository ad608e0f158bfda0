import fc from "fast-check";
import { expect, test } from "vitest";
import { parseLedger } from "@/lib/recovery/self-report/parse";

const LEDGER = `context-recovery:
- mailbox: 2 actionable
- sunset-body: none-found
- outbox: none-in-window
- recency: #41, branch retry
- live-state: #41 open, and its blocker
was closed by #44
- direction: no VISION.md could be fetched
- confidence: degraded (direction files
not read)
lane-state: next-lane (#41)`;

const statuses = (text: string) => parseLedger(text)?.checks.map(({ key, status }) => `${key} ${status}`);

test.each([
  ["plain", LEDGER],
  ["amid prose", `I am back.\n\n${LEDGER}\nNow to work.`],
  ["fenced, with BOM and CRLF", `\uFEFF\`\`\`yaml\n${LEDGER}\n\`\`\``.replaceAll("\n", "\r\n")],
  [
    "in bold",
    LEDGER.replace("context-recovery:", "## Context recovery\n").replaceAll(/^- ([\w-]+):/gm, "* **$1:**"),
  ],
  ["without its header", LEDGER.replace("context-recovery:\n", "")],
])("a ledger with wrapped values and a missing key is read %s", (_, text) => {
  expect(statuses(text)).toEqual([
    ...["mailbox ok", "sunset-body empty", "outbox empty", "recency ok"],
    ...["semantic skipped", "live-state ok", "direction failed"],
  ]);
  expect(parseLedger(text)).toMatchObject({ verdict: "degraded", laneState: "next-lane (#41)" });
  expect(parseLedger(text)?.checks[5]?.summary).toBe("#41 open, and its blocker was closed by #44");
});

test("the standalone dialect is not held to checks that it lacks, and the last ledger counts", () => {
  const own =
    "context-recovery:\n- inbound: none\n- handover: notes.md\n- recency: #41\n- live-state: unavailable";
  expect(statuses(`${LEDGER}\n\n${own}`)).toEqual([
    "mailbox empty",
    "sunset-body ok",
    "recency ok",
    "live-state failed",
    "direction skipped",
  ]);
});

test.each([
  ["a quotation", LEDGER.replaceAll(/^/gm, "> ")],
  ["the template", LEDGER.replace("2 actionable", "<count and ids>")],
  ["talk of one", "The context-recovery: skill checks the mailbox: and live-state: too."],
])("%s is no ledger", (_, text) => {
  expect(parseLedger(text)).toBeNull();
});

test("whatever follows a blank line and prose leaves the ledger as it is", () => {
  const property = fc.property(fc.string({ unit: "grapheme", maxLength: 200 }), (noise) => {
    expect(parseLedger(`${noise}\n${LEDGER}\n\nThen ${noise}`)).toEqual(parseLedger(LEDGER));
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});
