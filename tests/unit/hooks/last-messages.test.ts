import fc from "fast-check";
import { expect, test } from "vitest";
import { lastOf, type Message, shorten } from "@/lib/hooks/client/errands/last-messages";
import { sessionKey } from "@/lib/hooks/client/session-files";

test("a long message loses its end, but not the items of its list", () => {
  expect(shorten(`Start ${"x".repeat(600)} end`, 500)).toBe(`Start ${"x".repeat(493)}…`);
  const items = ["Add jitter", "Cap the queue", "Log each retry"].map(
    (item, n) => `${n + 1}. **${item}**: ${"why ".repeat(90)}\n   - a detail`,
  );
  expect(shorten(`Three ways. ${"And so on. ".repeat(60)}\n${items.join("\n")}`, 500)).toMatch(
    /^Three ways.*\n1\. \*\*Add jitter.*\n2\. \*\*Cap the queue.*\n3\. \*\*Log each retry/,
  );
});

test("no message comes out over its limit, or with half a character", () => {
  const line = fc
    .tuple(
      fc.constantFrom("", "1. ", "- ", "Option A: "),
      fc.string({ unit: "binary", maxLength: 200, size: "max" }),
    )
    .map((parts) => parts.join(""));
  fc.assert(
    fc.property(fc.array(line, { maxLength: 30 }), fc.integer({ min: 1, max: 700 }), (lines, max) => {
      const short = shorten(lines.join("\n"), max);
      expect([short.length <= max, short.isWellFormed()]).toEqual([true, true]);
    }),
    { seed: 5, numRuns: 300 },
  );
});

test("the last messages keep their order, their number, the newest and the latest request", () => {
  fc.assert(
    fc.property(
      fc.array(fc.nat(15), { minLength: 1, maxLength: 60, size: "max" }),
      fc.integer({ min: 3, max: 25 }),
      (rolls, count) => {
        const messages = rolls.map(
          (roll, index): Message => ({ role: roll === 0 ? "user" : "assistant", text: String(index) }),
        );
        const kept = lastOf(messages, count);
        const request = (list: Message[]) => list.findLast(({ role }) => role === "user");
        expect(kept).toEqual(messages.filter((message) => kept.includes(message)));
        expect([kept.length, kept.at(-1), request(kept)]).toEqual([
          Math.min(count, messages.length),
          messages.at(-1),
          request(messages),
        ]);
      },
    ),
    { seed: 6 },
  );
});

test("a session's id cannot leave its folder, or meet another's", () => {
  const key = (sessionId: string) => sessionKey({ harness: "codex", sessionId });
  fc.assert(
    fc.property(
      fc.string({ unit: "binary" }),
      fc.string({ unit: fc.constantFrom("_", "2", "f", "/", ".") }),
      (a, b) => {
        expect(key(a) + key(b)).toMatch(/^[\w-]+$/);
        expect(key(a) === key(b)).toBe(a === b);
      },
    ),
    { seed: 7 },
  );
  expect(key("/")).not.toBe(key("_2f_"));
});
