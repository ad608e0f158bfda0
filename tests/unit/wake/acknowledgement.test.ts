import fc from "fast-check";
import { expect, test } from "vitest";
import { isAcknowledgement } from "@/lib/wake/acknowledgement";

const isOne = (body: string) => isAcknowledgement({ body, tags: [] });

const COURTESIES = [
  "ACK",
  "Thanks!",
  "thanks @grid, got it.",
  "OK, will do",
  "👍",
  "Noted — thank you",
  "You’re welcome",
];

test.each(COURTESIES)("%s only acknowledges", (body) => expect(isOne(body)).toBe(true));

test.each([
  "OK",
  "Yes",
  "Done",
  "LGTM",
  "Got it?",
  "Thanks. Now rebase.",
  "Received 500",
  "#12",
  "…",
  "停止",
])("someone may be waiting for %s", (body) => expect(isOne(body)).toBe(false));

test("a courtesy with anything more to say is no acknowledgement", () => {
  const more = fc.constantFrom("merge", "but", "stop", "#41", "src/a.ts", "不要");
  fc.assert(
    fc.property(
      fc.constantFrom(...COURTESIES),
      more,
      fc.boolean(),
      (courtesy, word, first) => !isOne(first ? `${word} ${courtesy}` : `${courtesy} ${word}`),
    ),
    { seed: 4 },
  );
});
