import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import type { JsonObject } from "@/lib/core/json";
import { examineFile } from "@/lib/health/examine-file";
import { statsOf } from "@/lib/health/tracker";
import { detectFile } from "@/lib/transcripts/detect";
import { eventsOf, fixture, linesOf, only, recordsOf, scratchFile, trackerOf } from "@/tests/support/formats";
import {
  asLines,
  FORMATS,
  geminiDocument,
  geminiHeader,
  geminiMessages,
  openclawEntries,
  piEntries,
  put,
  timeAt,
} from "@/tests/support/other-formats";

const stats = (harness: string, records: JsonObject[]) => statsOf(trackerOf(eventsOf(harness, records)));
const utf16 = (text: string) => Buffer.from(text, "utf16le");

describe.each(FORMATS.filter(({ text }) => text))("$name", ({ harness, text }) => {
  const clean = text!(["naïve 中文", "two"]);

  it("reads the same with a byte order mark, CRLF, UTF-16, blank lines or gzip", async () => {
    const expected = await examineFile(scratchFile(clean));
    expect(expected).toMatchObject({ harness, stats: { humanTurns: 2 } });
    const crlf = clean.replaceAll("\n", "\r\n");
    const blank = `\n\n${clean.replaceAll("\n", "\n\n")}\n \n`;
    const forms = [`\uFEFF${clean}`, crlf, blank, clean.trimEnd(), gzipSync(clean), utf16(clean)];
    for (const form of [...forms, utf16(`\uFEFF${crlf}`), utf16(`\uFEFF${clean}`).swap16()])
      expect(await examineFile(scratchFile(form))).toEqual(expected);
  });

  it("is read or refused, whatever is cut out of it", async () => {
    const path = scratchFile("");
    const place = fc.noBias(fc.nat(clean.length));
    const property = fc.asyncProperty(place, place, async (from, length) => {
      put(path, clean.slice(0, from) + clean.slice(from + length));
      const found = await detectFile(path);
      if (found.harness) expect((await examineFile(path)).stats.humanTurns).toBeLessThanOrEqual(2);
      else expect(found.cause).not.toBe("unreadable");
    });
    await fc.assert(property, { seed: 7, numRuns: 40 });
  });
});

describe("Gemini CLI", () => {
  const user = (id: string, content: string, second = 50) => ({
    id,
    timestamp: timeAt(second),
    type: "user",
    content,
  });
  const canned = { ...user("ok", "Got it. Thanks for the additional context!"), type: "gemini" };
  const start = [geminiHeader(), ...geminiMessages(["one", "two"])];

  it("one bad byte stops everything: a damaged message costs no other", async () => {
    const text = geminiDocument(geminiMessages(["one", "two", "three"])).replace(
      '"content": "two"',
      '"content": "two',
    );
    expect(await examineFile(scratchFile(text))).toMatchObject({
      stats: { humanTurns: 2, toolCalls: 3 },
      problems: { torn: 1 },
    });
  });

  it("line too long: a document may be one line of 15 MB", async () => {
    const text = geminiDocument([user("u", "long ".repeat(3_000_000))], 0);
    expect((await examineFile(scratchFile(text))).stats.humanTurns).toBe(1);
  });

  it("tokens about doubled: a reply that is written again gives only what is new", () => {
    const reply = { id: "r", type: "gemini", content: "Hel", tokens: { input: 9 } };
    const events = eventsOf("gemini", [
      reply,
      { ...reply, content: "Hello" },
      { ...reply, content: "Hello" },
    ]);
    expect(events).toMatchObject([{ contextTokens: 9 }, { text: "Hel" }, { text: "lo" }]);
  });

  it("gauge still full after compaction: a compression in a snapshot counts once", () => {
    const messages = [user("s", "We did one."), canned, user("copy", "two")];
    const records = [...start, { $set: { messages } }, { $set: { messages } }];
    expect(stats("gemini", records)).toMatchObject({
      humanTurns: 2,
      compactions: 1,
      lastContextTokens: null,
    });
    expect(only("summary", eventsOf("gemini", records))).toMatchObject([{ text: "We did one." }]);
    const later = { $set: { messages: [...messages, user("u3", "three", 60)] } };
    expect(stats("gemini", [...records, later])).toMatchObject({ humanTurns: 3, compactions: 1 });
  });

  it("reads a snapshot of a long history as nothing new, and keeps what a rewind dropped", () => {
    const messages = geminiMessages(Array.from({ length: 200 }, (_, n) => `prompt ${n}`));
    const records = [geminiHeader(), { $set: { messages } }, { $set: { messages } }, { $rewindTo: "u199" }];
    const events = eventsOf("gemini", records, () => true);
    expect(statsOf(trackerOf(events))).toMatchObject({ humanTurns: 200, toolCalls: 200 });
    expect(events.at(-1)).toMatchObject({ kind: "notice", text: expect.stringContaining("rewound") });
  });

  it("machine text counted as turns", () => {
    const machine = [
      "<session_context>x",
      "<hook_context>x</hook_context>",
      "System: Please continue.",
      "/stats",
    ];
    const typed = ["<state_snapshot> means what?", "/home/dev is full", "Why is <hook_context> here?"];
    const records = [...machine, ...typed].map((text, n) => user(`u${n}`, text));
    expect(only("prompt", eventsOf("gemini", records)).map(({ text }) => text)).toEqual(typed);
  });

  it.each([
    ["success", "Output: x\nExit Code: 2\nProcess Group PGID: 7", 1],
    ["success", "Output: x\nExit Code: 2\nError: (none)\nExit Code: 0\nSignal: 0", 0],
    ["success", "Output: x\nExit Code: 2\nmore of the log", 0],
    ["error", "", 1],
    ["cancelled", "", 0],
  ])("counts a call with status %s and output %j as %i failures", (status, output, toolFailures) => {
    const result = [{ functionResponse: { response: { output } } }];
    const toolCalls = [{ id: "c", name: "run_shell_command", status, result }];
    expect(stats("gemini", [{ id: "r", type: "gemini", toolCalls }])).toMatchObject({
      toolCalls: 1,
      toolFailures,
    });
  });
});

describe("pi and OpenClaw", () => {
  it("recovers a compaction that is glued to the last reply", async () => {
    const compaction = { type: "compaction", timestamp: timeAt(9), summary: "So far." };
    const health = await examineFile(
      scratchFile(asLines(piEntries(["one"])).trimEnd() + JSON.stringify(compaction)),
    );
    expect(health).toMatchObject({ harness: "pi", stats: { compactions: 1, lastContextTokens: null } });
  });

  it("200k assumed for a 1M model", async () => {
    const text = asLines(piEntries(["one"])).replaceAll('"cacheRead":500', '"cacheRead":300000');
    expect((await examineFile(scratchFile(text))).context).toMatchObject({
      window: 1_000_000,
      windowAssumed: true,
    });
  });

  it("machine text counted as turns", () => {
    const event = "System: [2026-12-25 05:00:00 UTC] Exec completed\n\n";
    const prompts = [
      `${event}Read HEARTBEAT.md if it exists`,
      "[cron:1 daily] Report",
      `${event}And now?`,
      "What is [Subagent Context]?",
    ];
    const origins = only("prompt", eventsOf("openclaw", openclawEntries(prompts))).map(
      ({ origin }) => origin,
    );
    expect(origins).toEqual(["wake", "wake", "human", "human"]);
  });
});

it("carries pictures and edits", () => {
  const edit = { path: "calc.js", before: "a - b", after: "a + b" };
  const image = { inlineData: { mimeType: "image/png", data: "iVBORw0KGgo=" } };
  const args = { file_path: edit.path, old_string: edit.before, new_string: edit.after };
  const gemini: JsonObject[] = [
    { id: "u", type: "user", content: [image] },
    { id: "r", type: "gemini", toolCalls: [{ id: "c", name: "replace", args }] },
  ];
  for (const events of [eventsOf("gemini", gemini), eventsOf("pi", recordsOf(fixture("pi/session.jsonl")))]) {
    expect(only("prompt", events)[0]).toMatchObject({ images: 1, pictures: [image.inlineData.data] });
    expect(only("tool-call", events)[0]).toMatchObject({ edits: [edit] });
  }
});

it("turns a NanoClaw archive into records, and knows nothing of its tools", async () => {
  const path = scratchFile(readFileSync(fixture("nanoclaw/archive.md")));
  const [, ...messages] = (await linesOf(path)).map((line) => JSON.parse(line));
  expect(messages).toEqual(recordsOf(fixture("nanoclaw/archive.jsonl")).slice(1));
  const replies = messages.filter(({ speaker }) => speaker === "Juniper").map(({ text }) => text);
  expect(replies).toEqual([
    expect.stringContaining("**Note**"),
    expect.stringContaining("**User**"),
    "Done.",
    "Done.",
    "Watered.",
  ]);
  const unknown = { state: "unknown" };
  expect((await examineFile(path)).indicators).toMatchObject({
    tokens: unknown,
    repeatedErrors: unknown,
    staleFiles: unknown,
    toolFailureRate: unknown,
  });
});
