import fc from "fast-check";
import { expect, test } from "vitest";
import { drawCheckpoint, type Material } from "@/lib/checkpoints/draw";
import { completeCheckpointSchema } from "@/lib/checkpoints/fields";
import { nextStepsIn } from "@/lib/checkpoints/next-steps";

const NOTHING: Material = {
  saved: null,
  turns: [],
  openingPrompt: null,
  handover: null,
  promises: [],
  lane: null,
  checkoutDir: null,
  uncommitted: [],
  failures: [],
};

test.each([
  ["## Next steps\n\n- add a test\n- open the PR\n\nThanks.\n- not a step", ["add a test", "open the PR"]],
  ["**Remaining:**\r\n1. one\r\n2) two", ["one", "two"]],
  ["Done.\nNext: rerun shard 3", ["rerun shard 3"]],
  ["- [x] parser\n- [ ] docs", ["docs"]],
  ["The next release is late.\n- a plain list", []],
])("finds the next steps in %j", (text, steps) => {
  expect(nextStepsIn(text)).toEqual(steps);
});

test.each([
  ["The parser works. I haven't run the browser tests yet.", "- I haven't run the browser tests yet."],
  [
    "Fixed.\r\n\r\n- Shard 3 still fails.\r\nNext, I'll rebase.",
    "- Shard 3 still fails.\n- Next, I'll rebase.",
  ],
  ["Next, I'll read the parser.\n\nIt was the BOM.\n\nNothing remains to be done.", ""],
  ["The docs still need a table.\n\nNext: rebase", "- rebase"],
])("remaining tasks fall back on what the closing prose leaves open: %j", (reply, tasks) => {
  expect(drawCheckpoint({ ...NOTHING, turns: [turnOf("Go", reply)] }).remainingTasks).toBe(tasks);
});

test("an empty record gives an empty draft", () => {
  expect(drawCheckpoint(NOTHING)).toEqual({
    completedWork: "",
    remainingTasks: "",
    keyContext: "",
    files: [],
    blockers: "",
  });
});

const turnOf = (prompt: string, response: string, files: string[] = [], open = false) => ({
  prompt,
  response,
  files,
  open,
});

test("completed work pairs requests with replies, newest first, and small talk does not push an edit out", () => {
  const chatter = [1, 2, 3, 4, 5].map((n) => turnOf("<task-notification>…", `Waiting for helper ${n}.`));
  const turns = [turnOf("Fix the\nretry", "Changed:\n\n- the delay\n- the cap", ["retry.ts"]), ...chatter];
  expect(drawCheckpoint({ ...NOTHING, turns }).completedWork.split("\n\n")).toEqual([
    ...[5, 4, 3, 2].map((n) => `Reply: Waiting for helper ${n}.`),
    "Asked: Fix the retry\nReply: Changed:\n- the delay\n- the cap",
  ]);
});

test("a reply whose beginning is left out says so", () => {
  const turns = [turnOf("", `${"Looking. ".repeat(200)}\n\nFixed.`)];
  expect(drawCheckpoint({ ...NOTHING, turns }).completedWork).toBe("Reply: […] Fixed.");
});

test("a closing question is a remaining task, and explains the short answer that follows it", () => {
  const asking = turnOf("Review it", "One bug, now fixed.\n\nShall I commit?");
  const remaining = (...turns: Material["turns"]) => drawCheckpoint({ ...NOTHING, turns }).remainingTasks;
  expect(remaining(asking)).toBe("- Its last question has no answer yet: Shall I commit?");
  expect(remaining(asking, turnOf("yes", "", [], true))).toBe(
    "- Finish the request in progress: yes (in answer to: Shall I commit?)",
  );
  expect(remaining(asking, turnOf("yes", "Committed."))).toBe("");
  expect(remaining(turnOf("Tidy up", "Started."), turnOf("<task-notification>…", "", [], true))).toBe(
    "- Finish the request in progress: Tidy up",
  );
});

test("paths are relative to the checkout, but not those of a folder that only starts alike", () => {
  const turns = [{ open: false, prompt: "", response: "", files: ["/w/app/a.ts", "/w/app-2/b.ts"] }];
  const { files } = drawCheckpoint({
    ...NOTHING,
    turns,
    checkoutDir: "/w/app",
    uncommitted: ["a.ts", "c.ts"],
  });
  expect(files).toEqual(["a.ts", "/w/app-2/b.ts", "c.ts"]);
});

test("a draft is never refused for its size, however large the record", () => {
  const text = fc.string({ minLength: 1 }).map((part) => `x${part}`.repeat(3000));
  const path = fc.nat(900).map((length) => `f${"x".repeat(length)}`);
  const turn = fc.record({
    open: fc.constant(true),
    prompt: text,
    response: text,
    files: fc.array(path, { maxLength: 80, size: "max" }),
  });
  const part = fc.constant("x".repeat(16_000));
  const saved = fc.record({
    completedWork: part,
    remainingTasks: part,
    keyContext: part,
    blockers: part,
    files: fc.constant(["a"]),
  });
  const material = fc.record({
    saved: fc.option(saved),
    turns: fc.array(turn, { minLength: 1 }),
    handover: text,
    openingPrompt: text,
    promises: fc.array(text),
    failures: fc.array(text),
  });
  fc.assert(
    fc.property(material, (given) => {
      const draft = drawCheckpoint({ ...NOTHING, ...given, uncommitted: ["a.ts"] });
      expect(completeCheckpointSchema.safeParse(draft).error?.issues).toBeUndefined();
    }),
    { seed: 2, numRuns: 30 },
  );
});
