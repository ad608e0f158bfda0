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

test("an empty record gives an empty draft", () => {
  expect(drawCheckpoint(NOTHING)).toEqual({
    completedWork: "",
    remainingTasks: "",
    keyContext: "",
    files: [],
    blockers: "",
  });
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
