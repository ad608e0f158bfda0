import fc from "fast-check";
import { expect, test } from "vitest";
import { instructionsIn, noFacts } from "@/lib/compactions/facts";
import { mentionsOf } from "@/lib/compactions/mentions";

function judge(summary: string, paths: string[] = []) {
  const facts = noFacts();
  for (const text of paths) facts.files.set(text, { text, index: 0, weighty: false, carried: false });
  return mentionsOf(summary, facts);
}

test("a file is known by its name, with as much of its path as tells it from the others", () => {
  const paths = [
    "/app/a/index.ts",
    "/app/b/index.ts",
    "/app/Row.ts",
    "Row.ts",
    "/app/Col.ts",
    "/app/Cell.ts",
  ];
  const { files } = judge("Changed a/index.ts, MyCol.ts, Cell.tsx and Row.ts.", paths);
  expect(paths.filter(files)).toEqual(["/app/a/index.ts", "/app/Row.ts", "Row.ts"]);
});

test("a ref is known by its whole number", () => {
  expect(["a/b#12", "a/b#123", "a/b#7", "a/b#9"].filter(judge("See #123, PR 7 and line 9.").refs)).toEqual([
    "a/b#123",
    "a/b#7",
  ]);
});

test("an instruction is not mentioned by words that are scattered over the summary", () => {
  const rule = "Never delete the billing archive.";
  expect(judge("The billing archive must not be deleted.").instructions(rule)).toBe(true);
  expect(
    judge("Billing works. Tests pass. We deleted a flag. All is green. The archive is slow.").instructions(
      rule,
    ),
  ).toBe(false);
});

test("questions, pasted output and filler are no instructions, and a late rule is", () => {
  const filler = Array.from({ length: 8 }, (_, count) => `Paragraph ${count} describes the parser.`).join(
    " ",
  );
  const prompt = `Why is the parser slow?\nGo on.\n\`\`\`\nnever mind the stack trace\n\`\`\`\nat 0x1f (a.js:1:2)\n${filler}\n- Do not push.`;
  const found = instructionsIn(prompt);
  expect(found).toHaveLength(7);
  expect(found.at(-1)).toEqual({ text: "Do not push.", isRule: true });
});

test("a summary that repeats a prompt mentions all its instructions", () => {
  fc.assert(
    fc.property(fc.lorem({ mode: "sentences" }), fc.string({ unit: "grapheme" }), (sentences, noise) => {
      const prompt = `${sentences} ${noise}`;
      return instructionsIn(prompt).every(({ text }) => judge(`Summary: ${prompt}`).instructions(text));
    }),
    { seed: 5 },
  );
});
