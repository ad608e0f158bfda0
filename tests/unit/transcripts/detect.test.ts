import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { detectFile } from "@/lib/transcripts/detect";
import { fixture, scratchFile } from "@/tests/support/formats";

it("looks past lines that it does not know", async () => {
  const path = scratchFile(`rn line"}\n{"type":"new"}\n${readFileSync(fixture("codex/fork.jsonl"))}`);
  expect((await detectFile(path)).harness?.id).toBe("codex");
});

it.each<[string | Buffer, string, RegExp]>([
  [" \n", "empty", /is empty/],
  ['{"type":"user","mess', "empty", /no whole record/],
  [Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0xff, 0xff]), "empty", /damaged zstd/],
  [Buffer.from([0x89, 0x50, 0, 0, 1]), "not-a-transcript", /binary/],
  ['{\n  "name": "app"\n}\n', "not-a-transcript", /JSON document/],
  ['{"display":"hi","sessionId":"a"}\n', "not-a-transcript", /no record of a conversation/],
  ['# Notes on "type":"user"\n', "not-a-transcript", /holds text/],
  ['{\n "sessionId": "a",\n "messages": [{ "role": "user" }]\n}', "not-a-transcript", /JSON document/],
  ["# Minutes\n\nArchived: yesterday\n\n---\n\nNobody spoke.\n", "not-a-transcript", /holds text/],
])("says why %j is none", async (content, cause, reason) => {
  expect(await detectFile(scratchFile(content))).toEqual({
    harness: null,
    cause,
    reason: expect.stringMatching(reason),
  });
});

it("names a folder and a missing file", async () => {
  expect(await detectFile(fixture("codex"))).toMatchObject({
    reason: expect.stringContaining("is a folder"),
  });
  expect(await detectFile(fixture("none"))).toMatchObject({
    reason: expect.stringContaining("does not exist"),
  });
});
