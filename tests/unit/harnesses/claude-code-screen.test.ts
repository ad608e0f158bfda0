import fc from "fast-check";
import { expect, test } from "vitest";
import { readScreen } from "@/lib/courier/screen";
import { draftOn } from "@/lib/harnesses/claude-code/delivery-screen";

// As Claude Code 2.1.358 draws them, with ^ for Escape.
const RULE = "^[38;5;244m────────^[39m";
const screen = (rows: string[], x: number, y: number) =>
  readScreen(rows.join("\n").replaceAll("^", "\x1b"), { x, y });

test.each([
  ["an empty box", [RULE, "❯\u00a0^[7m ^[0m", RULE], 2, 1, ""],
  ["a suggestion", ["^[38;5;244m──── alice ─", '^[39m❯ ^[7mT^[0;2m^[39m^[49mry "this"^[0m', RULE], 2, 1, ""],
  ["text behind the cursor", [RULE, "❯ ^[7mh^[0m^[38;5;2malf^[38;2;2;2;2m typed", RULE], 2, 1, "half typed"],
  ["one letter under the cursor", [RULE, "❯ ^[7mh^[0m", RULE], 2, 1, "h"],
  ["wrapped text", [RULE, "❯ one", "  two^[7m", `^[0m${RULE}`], 5, 2, "one two"],
  ["text below an empty line", [RULE, "❯ ", "  two", RULE], 2, 1, " two"],
  [
    "a command under its menu",
    ["  ❯ /compact  Free up", RULE, "❯ ^[38;5;153m/compact", RULE],
    10,
    2,
    "/compact",
  ],
  ["shell mode", [RULE, "! ^[7m ^[0m", RULE], 2, 1, null],
  ["a permission prompt", [RULE, " Do you want to proceed?", " ❯ 1. Yes", "   2. No"], 1, 2, null],
  ["a search of the history", [RULE, "❯ ", RULE, "  search prompts: ^[7m "], 18, 3, null],
  [
    "the view of all agents",
    ["^[2m────", "^[0m❯ ^[7md^[0m^[38;5;248mescribe a task", "^[2m────"],
    2,
    1,
    null,
  ],
])("%s", (_, rows, x, y, draft) => {
  expect(draftOn(screen(rows, x, y))).toBe(draft);
});

test("styles change no text, and what is solid keeps its column", () => {
  const style = fc.constantFrom(
    "",
    "^[2m",
    "^[0m",
    "^[m",
    "^[22m",
    "^[38;5;2m",
    "^]8;;https://example.com^\\",
  );
  fc.assert(
    fc.property(fc.array(fc.tuple(style, fc.stringMatching(/^[a-z0-9;[ ]*$/))), (parts) => {
      const { lines, solid } = screen([parts.flat().join("")], 0, 0);
      expect(lines).toEqual([parts.map(([, text]) => text).join("")]);
      expect([...solid[0]!].map((letter, at) => (letter === " " ? lines[0]![at] : letter)).join("")).toBe(
        lines[0],
      );
    }),
    { seed: 4 },
  );
});
