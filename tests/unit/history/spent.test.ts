import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { readEvents } from "@/lib/health/examine-file";
import type { Spent } from "@/lib/transcripts/events";

const shared = process.env.WATCHBILL_TEST_SHARED;
const filesOf = (harness: string) => {
  const folder = join(shared!, "transcripts/public", harness);
  return readdirSync(folder).map((name) => join(folder, name));
};
const sum = <T>(list: Iterable<T>, of: (one: T) => number) =>
  [...list].reduce((total, one) => total + of(one), 0);
const rawRecords = (path: string) =>
  readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

async function spentIn(path: string) {
  const replies = new Map<string | null, Spent>();
  await readEvents(path, (event) => event.kind === "usage" && replies.set(event.replyId, event.spent));
  const total = (kind: keyof Spent) => sum(replies.values(), (spent) => spent[kind]);
  return {
    input: total("input"),
    cacheRead: total("cacheRead"),
    cacheWrite: total("cacheWrite"),
    output: total("output"),
  };
}

describe.skipIf(!shared)("on published transcripts, the tokens add up to", () => {
  it("Codex's own running total", async () => {
    for (const path of filesOf("codex")) {
      const own = rawRecords(path).findLast(({ payload }) => payload?.info).payload.info.total_token_usage;
      const cacheRead = own.cached_input_tokens;
      expect(await spentIn(path), path).toEqual({
        input: own.input_tokens - cacheRead,
        cacheRead,
        cacheWrite: 0,
        output: own.output_tokens,
      });
    }
  });

  it("the last line of each of Claude Code's responses, inline sub-agents' included", async () => {
    for (const path of filesOf("claude-code")) {
      const usages = new Map<string, Record<string, number>>(
        rawRecords(path).flatMap(({ type, message }) =>
          type === "assistant" ? [[message.id, message.usage]] : [],
        ),
      );
      const total = (field: string) => sum(usages.values(), (usage) => usage[field] ?? 0);
      expect(await spentIn(path), path).toEqual({
        input: total("input_tokens"),
        cacheRead: total("cache_read_input_tokens"),
        cacheWrite: total("cache_creation_input_tokens"),
        output: total("output_tokens"),
      });
    }
  });

  it("the totals that Gemini CLI states", async () => {
    for (const path of filesOf("gemini").filter((name) => name.endsWith(".json"))) {
      const { messages } = JSON.parse(readFileSync(path, "utf8"));
      expect(sum(Object.values(await spentIn(path)), Number), path).toBe(
        sum<{ tokens?: { total: number } }>(messages, ({ tokens }) => tokens?.total ?? 0),
      );
    }
  });
});
