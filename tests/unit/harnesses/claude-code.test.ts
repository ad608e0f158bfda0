import { expect, it } from "vitest";
import type { Json, JsonObject } from "@/lib/core/json";
import { findHarness } from "@/lib/harnesses/registry";
import { eventsOf, only, trackerOf } from "@/tests/support/formats";

const read = (...records: JsonObject[]) => eventsOf("claude-code", records);
const user = (content: Json, fields: JsonObject = {}) => ({
  type: "user",
  message: { role: "user", content },
  ...fields,
});
const assistant = (message: JsonObject, fields: JsonObject = {}) => ({
  type: "assistant",
  message: { role: "assistant", ...message },
  ...fields,
});
const prompts = (...records: JsonObject[]) =>
  only("prompt", read(...records)).map(({ origin, text }) => `${origin}: ${text}`);

it("takes the context from the main model's last iteration", () => {
  const iterations = [
    { type: "message", input_tokens: 10, cache_read_input_tokens: 90_000 },
    { type: "message", input_tokens: 20, cache_read_input_tokens: 91_000 },
    { type: "advisor_message", input_tokens: 70_000 },
  ];
  const usage = { input_tokens: 30, cache_read_input_tokens: 181_000, iterations };
  expect(trackerOf(read(assistant({ usage }))).lastContextTokens).toBe(91_020);
});

it("reads token counts that are written as text", () => {
  const usage = { input_tokens: 3, cache_read_input_tokens: "150000", cache_creation_input_tokens: "n/a" };
  expect(trackerOf(read(assistant({ usage }))).lastContextTokens).toBe(150_003);
});

it("counts a sidechain's calls, but not its prompt, usage or compaction", () => {
  const side = { isSidechain: true };
  const events = read(
    assistant({ usage: { input_tokens: 500 } }),
    user("Look around", side),
    assistant({ content: [{ type: "tool_use", id: "a", name: "Read" }], usage: { input_tokens: 9 } }, side),
    { type: "system", subtype: "compact_boundary", ...side },
  );
  expect(trackerOf(events)).toMatchObject({
    humanTurns: 0,
    toolCalls: 1,
    compactions: 0,
    lastContextTokens: 500,
  });
});

it("counts a slash command only if it went to the model", () => {
  const command = (name: string) =>
    user(`<command-name>${name}</command-name>\n<command-args>12</command-args>`);
  expect(
    prompts(
      command("/model"),
      user("<local-command-stdout>Set</local-command-stdout>"),
      command("/review"),
      user("Review the pull request", { isMeta: true }),
      user("<bash-input>ls</bash-input>"),
      user("<bash-stdout>a</bash-stdout><bash-stderr></bash-stderr>"),
    ),
  ).toEqual(["human: /review 12"]);
});

it("tells machine text from a person who quotes it", () => {
  expect(
    prompts(
      user("<task-notification>done</task-notification>"),
      user("Why do I see <task-notification> here?"),
      user("[Request interrupted by user]"),
      user("[Request interrupted by user] keeps showing"),
      user("<task-notification> is odd", { origin: { kind: "human" } }),
      user("Implement the following plan:\nA"),
      user("<system-reminder>Mind the rules</system-reminder>"),
      user([
        { type: "text", text: "<ide_opened_file>a.ts</ide_opened_file>" },
        { type: "text", text: "Fix it" },
      ]),
    ),
  ).toEqual([
    "wake: <task-notification>done</task-notification>",
    "human: Why do I see <task-notification> here?",
    "human: [Request interrupted by user] keeps showing",
    "human: <task-notification> is odd",
    "task: Implement the following plan:\nA",
    "human: Fix it",
  ]);
});

it.each([
  ["Exit code 1", true, "failed"],
  ["Error: this is only quoted source", false, "ok"],
  ["The user doesn't want to proceed with this tool use.", true, "refused"],
  ["<tool_use_error>Sibling tool call errored</tool_use_error>", true, "cancelled"],
  ["<tool_use_error>Cancelled: parallel tool call Bash(ls) errored</tool_use_error>", true, "cancelled"],
])("reads the result %j", (content, is_error, outcome) => {
  expect(read(user([{ type: "tool_result", tool_use_id: "a", content, is_error }]))).toMatchObject([
    { outcome },
  ]);
});

it("ends the turn at a rate limit, and leaves the gauge alone", () => {
  const events = read(
    assistant({ usage: { input_tokens: 500 } }),
    assistant(
      { model: "<synthetic>", content: "You've hit your limit · resets 3pm" },
      { isApiErrorMessage: true },
    ),
    { type: "system", subtype: "turn_duration" },
  );
  expect(only("turn-end", events)).toMatchObject([{ reason: "rate-limited" }]);
  expect(trackerOf(events).lastContextTokens).toBe(500);
});

it("keeps a chosen title over a generated one", () => {
  const events = read(
    { type: "summary", summary: "A" },
    { type: "custom-title", customTitle: "B" },
    { type: "ai-title", aiTitle: "C" },
  );
  expect(only("environment", events).map(({ title }) => title)).toEqual(["A", "B"]);
});

it("knows the summariser's file, which carries its parent's id", () => {
  const events = read(user("Summarise", { sessionId: "s", isSidechain: true, agentId: "acompact-1" }));
  expect(events[0]).toMatchObject({ role: "summariser", sessionId: "s:acompact-1", parentSessionId: "s" });
});

it.each([
  ["claude-sonnet-4-20250514", "1.0.108", 155_000],
  ["claude-opus-4-20250514", "2.1.36", 167_000],
  ["claude-opus-4-6", "2.1.36", 167_000],
  ["claude-haiku-5", "2.1.358", 167_000],
  ["us.anthropic.claude-opus-4-8", "2.1.178", 365_000],
  ["claude-opus-5-6", "2.1.358", 365_000],
])("expects %s on %s to compact at %i", (model, version, limit) => {
  expect(findHarness("claude-code")!.contextTiers({ model, version, window: null })[0]?.limit).toBe(limit);
});
