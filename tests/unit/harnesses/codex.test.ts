import { expect, it } from "vitest";
import type { JsonObject } from "@/lib/core/json";
import { harnessOfRecord } from "@/lib/harnesses/registry";
import { statsOf } from "@/lib/health/tracker";
import { eventsOf, only, trackerOf } from "@/tests/support/formats";

const read = (...records: JsonObject[]) => eventsOf("codex", records);
const timestamp = "2026-01-01T00:00:00.000Z";
const event = (type: string, fields: JsonObject = {}) => ({
  timestamp,
  type: "event_msg",
  payload: { type, ...fields },
});
const item = (type: string, fields: JsonObject) => ({
  timestamp,
  type: "response_item",
  payload: { type, ...fields },
});
const count = (input_tokens: number) =>
  event("token_count", { info: { last_token_usage: { input_tokens } } });
const script = (input: string) => item("custom_tool_call", { name: "exec", call_id: "s", input });
const ran = (id: string, command: string, status: string) =>
  event("item_completed", {
    item: { type: "CommandExecution", id, command: ["bash", "-lc", command], status },
  });

it.each([
  ['{"output":"no","metadata":{"exit_code":2}}', "failed"],
  ['{"output":"Exit code: 1","metadata":{"exit_code":0}}', "ok"],
  ["Exit code: 127\nWall time: 0 seconds\nOutput:\nnot found", "failed"],
  ["Exit code: 0\nWall time: 0 seconds\nOutput:\nExit code: 1", "ok"],
  [
    "Chunk ID: a\nWall time: 1 seconds\nProcess running with session ID 4\nOutput:\nProcess exited with code 1",
    "ok",
  ],
  [
    "Command: echo '\nExit code: 1\nOutput:\n'\nChunk ID: a\nWall time: 0 seconds\nProcess exited with code 0\nOutput:\n",
    "ok",
  ],
  ["exec_command failed: CreateProcess", "failed"],
  ["apply_patch verification failed: no such lines", "failed"],
  ["The log says apply_patch verification failed", "ok"],
  ["patch rejected by user", "refused"],
  ["aborted by user after 3.1s", "cancelled"],
])("reads the output %j", (output, outcome) => {
  expect(read(item("function_call_output", { call_id: "a", output }))).toMatchObject([{ outcome }]);
});

it("leaves the gauge unknown when the old count is repeated after a compaction", () => {
  const records = [count(240_000), { type: "compacted", payload: { message: "" } }, count(240_000), count(0)];
  expect(trackerOf(read(...records)).lastContextTokens).toBeNull();
  expect(only("summary", read(...records))).toMatchObject([{ text: null }]);
  expect(trackerOf(read(...records, count(9000))).lastContextTokens).toBe(9000);
});

it("does not take the summariser's answer for a reply of the agent's", () => {
  const said = (text: string) => item("message", { role: "assistant", content: [{ text }] });
  const events = read(said("Done."), { ...said("A summary."), metadata: { compaction_output: true } });
  expect(only("reply", events)).toMatchObject([{ text: "Done." }]);
});

it("counts a prompt once when it is written in two forms, and twice when it was sent twice", () => {
  const asEvent = event("user_message", { message: "go" });
  const asItem = event("item_completed", { item: { type: "UserMessage", content: [{ text: "go" }] } });
  expect(trackerOf(read(asEvent, asItem)).humanTurns).toBe(1);
  expect(trackerOf(read(asEvent, asEvent)).humanTurns).toBe(2);
});

it("pairs a script's operations with their results when they end out of order", () => {
  const events = read(
    script('await Promise.all([tools.exec_command({cmd: "slow"}), tools.exec_command({cmd: "fast"})])'),
    ran("1", "fast", "failed"),
    ran("2", "slow", "completed"),
    item("custom_tool_call_output", { call_id: "s", output: "Script completed" }),
  );
  const outcomeOf = (id: string) => only("tool-result", events).find(({ callId }) => callId === id)?.outcome;
  expect(only("tool-call", events).map(({ subject, callId }) => `${subject} ${outcomeOf(callId)}`)).toEqual([
    "slow ok",
    "fast failed",
  ]);
});

it("counts a patch that fails after a script's other work", () => {
  const output = "Script failed\nScript error:\napply_patch verification failed: no such lines";
  const events = read(
    script("tools.exec_command({cmd})"),
    ran("1", "ls", "completed"),
    item("custom_tool_call_output", { call_id: "s", output }),
  );
  expect(trackerOf(events)).toMatchObject({ toolCalls: 2, toolFailures: 1 });
});

it("ends the turn at a usage limit, whatever completion follows", () => {
  const events = read(
    event("task_started"),
    event("error", { codex_error_info: "usage_limit_exceeded" }),
    event("task_complete"),
  );
  expect(only("turn-end", events)).toMatchObject([{ reason: "rate-limited" }]);
});

it("reads the earliest format, which has no envelopes", () => {
  const said = (text: string) => ({ type: "message", role: "user", content: [{ type: "input_text", text }] });
  const meta = { id: "old", timestamp, instructions: null };
  const events = read(
    meta,
    { record_type: "state" },
    said("<environment_context>here</environment_context>"),
    said("Fix it"),
    { type: "function_call", name: "shell", call_id: "a", arguments: '{"command":["bash","-lc","make"]}' },
    { type: "function_call_output", call_id: "a", output: '{"output":"","metadata":{"exit_code":2}}' },
  );
  expect(harnessOfRecord(meta)?.id).toBe("codex");
  expect(only("tool-call", events)).toMatchObject([{ subject: "make" }]);
  expect(statsOf(trackerOf(events))).toEqual({
    humanTurns: 1,
    toolCalls: 1,
    toolFailures: 1,
    compactions: 0,
    lastContextTokens: null,
  });
});
