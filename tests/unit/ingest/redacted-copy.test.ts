import { expect, test } from "vitest";
import { toRawRecord } from "@/lib/ingest/archive/digests";
import { findNew } from "@/lib/ingest/archive/novelty";

const recordsOf = (texts: string[]) => texts.map((text) => toRawRecord(JSON.stringify({ text }), { text }));

function freshAmong(texts: string[]) {
  const inOrder = recordsOf(["start", "A=one", "B=two", "end"]).map(({ digest }) => digest);
  return findNew({ inOrder, all: new Set(inOrder) }, 0, 0, recordsOf(texts)).fresh.map(
    ({ value }) => value.text,
  );
}

test("a copy that newer rules redact differently adds only what is new", () => {
  expect(freshAmong(["start", "A=[REDACTED]", "B=[REDACTED]", "end", "C=[REDACTED]"])).toEqual([
    "C=[REDACTED]",
  ]);
});

test("a redacted record after which the file goes its own way is new", () => {
  expect(freshAmong(["start", "C=[REDACTED]", "other"])).toEqual(["C=[REDACTED]", "other"]);
});
