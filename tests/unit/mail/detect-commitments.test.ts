import fc from "fast-check";
import { expect, test } from "vitest";
import { detectCommitments, MAX_DETECTED, MAX_SENTENCE } from "@/lib/mail/detect-commitments";

const detect = (body: string, subject = "Update") => detectCommitments({ subject, body }, "acme/grid");

test.each([
  ["I'll review it by noon.", "promise"],
  ["- I’m going to rebase first.", "promise"],
  ["I won't touch Row.ts until you are done.", "promise"],
  ["[lane-claim] #12", "claim"],
  ["Taking #12.", "claim"],
  ["**Decision:** keep the old parser.", "ruling"],
  ["We decided to drop Node 18.", "ruling"],
  ["LGTM", "verdict"],
  ["I have approved PR 9.", "verdict"],
])("%s is a %s", (body, kind) => {
  expect(detect(body)).toMatchObject([{ kind, text: body }]);
});

test.each([
  "Should I merge it, or I will wait?",
  "Maybe I'll look tomorrow.",
  "> I will fix it.",
  'Bo wrote "Done. I will fix it."',
  "```\nI will fix it.\n```",
  "I'll admit that it is slow.",
  "The build will fail.",
])("%s is none", (body) => {
  expect(detect(body)).toEqual([]);
});

test("the subject gives the ref, but a reply's subject is not the sender's word", () => {
  expect(detect("Thanks.\r\nI will rebase.", "Re: I will merge #7")).toEqual([
    { kind: "promise", text: "I will rebase.", ref: "acme/grid#7" },
  ]);
});

test("whatever the text, findings are few, short and quoted from it", () => {
  const piece = fc.constantFrom("I will fix", "LGTM", " ", ". ", "\n", '"', "`", "#4", "x".repeat(300));
  fc.assert(
    fc.property(fc.string({ unit: piece, maxLength: 200, size: "max" }), (body) => {
      const found = detect(body);
      expect(found.length).toBeLessThanOrEqual(MAX_DETECTED);
      for (const { text } of found) {
        expect(text.length).toBeLessThanOrEqual(MAX_SENTENCE);
        expect(body.replace(/\s+/g, " ")).toContain(text.replace(/…$/, ""));
      }
    }),
    { seed: 1 },
  );
});
