import { expect, test } from "vitest";
import { toBlocks } from "@/components/transcript/blocks";
import type { TranscriptItem } from "@/lib/transcripts/views";

const numbered = (...items: object[]) =>
  items.map((item, index) => ({ index, at: null, sidechain: false, ...item }) as TranscriptItem);
const call = (callId: string, more = {}) => ({ kind: "tool-call", callId, ...more });
const result = (callId: string) => ({ kind: "tool-result", callId });
const say = { kind: "reply", channel: "text" };

test("calls and thoughts between two replies fold into one block, each call with its own result", () => {
  const blocks = toBlocks(
    numbered(
      say,
      { kind: "reply", channel: "thinking" },
      call("a"),
      call("b"),
      result("b"),
      say,
      result("a"),
    ),
  );
  expect(blocks).toMatchObject([
    say,
    {
      kind: "work",
      steps: [
        { channel: "thinking" },
        { call: { callId: "a" }, result: { callId: "a" } },
        { call: { callId: "b" }, result: { callId: "b" } },
      ],
    },
    say,
  ]);
});

test("a result whose call is on an earlier page is still shown", () => {
  expect(toBlocks(numbered(result("gone")))).toMatchObject([{ steps: [{ result: { callId: "gone" } }] }]);
});

test("a compaction, an error and a sub-agent's work are never folded in with the rest", () => {
  const items = numbered(
    call("a"),
    { kind: "compaction" },
    call("b"),
    { kind: "notice", topic: "error" },
    call("c"),
    call("d", { sidechain: true }),
  );
  expect(toBlocks(items).map(({ kind }) => kind)).toEqual([
    "work",
    "compaction",
    "work",
    "notice",
    "work",
    "work",
  ]);
});
