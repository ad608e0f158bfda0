import fc from "fast-check";
import { expect, test } from "vitest";
import { landmarksOf, nextOf } from "@/components/transcript/landmarks";
import { contextAt, contextShape } from "@/components/transcript/map-shapes";
import { type ItemRow, itemsOf, rowOf, shownAt, timeInTools, toRows } from "@/components/transcript/rows";
import { subagentOf } from "@/components/transcript/subagents";
import type { TranscriptEvent } from "@/lib/transcripts/events";
import { joinOutlines } from "@/lib/transcripts/outline/marks";
import { Outliner } from "@/lib/transcripts/outline/outliner";

function outlinerOf(events: object[], outliner = new Outliner()) {
  for (const event of events) outliner.read({ at: null, sidechain: false, ...event } as TranscriptEvent);
  return outliner;
}
const outline = (...events: object[]) => outlinerOf(events).since(0);
const call = (callId: string, more = {}) => ({ kind: "tool-call", callId, name: "Bash", ...more });
const result = (callId: string, more = {}) => ({ kind: "tool-result", callId, outcome: "ok", ...more });
const usage = (contextTokens: number) => ({ kind: "usage", contextTokens });
const [ask, say, compact] = [{ kind: "prompt" }, { kind: "reply", channel: "text" }, { kind: "compaction" }];

test("a run of calls folds, unfolds for any step, and leaves a sub-agent's call in sight", () => {
  const whole = outline(
    say,
    ...[..."abcd"].map((id) => call(id)),
    result("b", { outcome: "failed" }),
    call("e", { name: "Task" }),
    say,
    result("a"),
  );
  const keys = (...open: string[]) => toRows(whole, new Set(open)).map(({ key }) => key);
  expect(keys()).toEqual(["0", "run1", "6", "7"]);
  expect(keys("2")).toEqual(["0", "run1", "1", "2", "3", "4", "6", "7"]);
  expect(toRows(whole, new Set(["run1"])).flatMap(itemsOf)).toEqual([0, 1, 8, 2, 5, 3, 4, 6, 7]);
  expect(landmarksOf(whole).error).toEqual([2]);
  expect([nextOf([2, 9], 2, 1), nextOf([2, 9], 9, 1), nextOf([2, 9], 2, -1)]).toEqual([9, 2, 9]);
});

test("a context size or a duration that was not recorded is unknown", () => {
  const whole = outline(
    ask,
    call("a", { at: 1000 }),
    usage(90),
    result("a", { at: 1250 }),
    say,
    usage(95),
    compact,
    say,
    call("b"),
    result("b"),
  );
  expect(whole.tokens).toEqual([null, 90, null, 95, null, null, null, null]);
  expect(whole.durations).toEqual([null, null, 250, null, null, null, null, null]);
  expect([contextAt(whole, 2), contextAt(whole, 6)]).toEqual([90, null]);
  expect(contextShape(outline(ask, say), 1000)).toBeNull();
});

test("calls made together take the time of the longest", () => {
  const timed = [call("a"), call("b"), result("a"), result("b"), call("c"), result("c")];
  const whole = outline(...timed.map((event, n) => ({ ...event, at: 1000 + n * 10 })));
  expect(timeInTools(whole, toRows(whole, new Set()) as ItemRow[])).toBe(30);
});

const id = fc.constantFrom(..."abcdef");
const anyEvents = fc.array(
  fc.oneof(
    fc.constantFrom(ask, say, compact, call("z", { sidechain: true })),
    { arbitrary: id.map(call), weight: 4 },
    id.map(result),
    fc.nat().map(usage),
  ),
  { maxLength: 60, size: "max" },
);

test("an outline fetched in two parts is the whole one, and every item can be jumped to", () => {
  fc.assert(
    fc.property(anyEvents, anyEvents, (early, late) => {
      const growing = outlinerOf(early);
      const held = growing.since(0);
      const whole = joinOutlines(held, outlinerOf(late, growing).since(held.settled));
      expect(whole).toEqual(outline(...early, ...late));
      for (let index = 0; index < whole.marks.length; index++) {
        const shown = shownAt(whole, index);
        const rows = toRows(whole, new Set([String(shown)]));
        expect(rows[rowOf(rows, shown)]).toMatchObject({ kind: "item", index: shown });
      }
    }),
    { seed: 5, numRuns: 40 },
  );
});

test("a call's sub-agent is told by its id, else by its task, and is not guessed", () => {
  const children = [
    { externalId: "parent:a1b2c3d", title: "Review the change…" },
    { externalId: "019d-codex-thread", title: "Review the change…" },
    { externalId: "parent:e4f5a6b", title: "Find the limit" },
  ];
  const started = (input: string, answer?: object, name = "Task") =>
    subagentOf(children, { name, input } as never, answer as never);
  expect(started("", { agentId: "a1b2c3d" })).toBe(children[0]);
  expect(started("", { output: '{"agent_id":"019d-codex-thread"}' }, "spawn_agent")).toBe(children[1]);
  expect(started("prompt:\nFind the\nlimit")).toBe(children[2]);
  expect(started("prompt: Review the change for reuse")).toBeUndefined();
  expect(started("Find the limit", { agentId: "never-archived" })).toBeUndefined();
  expect(started("", { output: "a1b2c3d" }, "Bash")).toBeUndefined();
});
