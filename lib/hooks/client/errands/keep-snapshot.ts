import { existsSync } from "node:fs";
import type { LocalSettings } from "@/lib/client/local-settings";
import { isPart, openPart } from "@/lib/collector/open-part";
import type { Env } from "@/lib/core/context";
import { watchbillHome, writePrivateFile } from "@/lib/core/home";
import { plural, storable } from "@/lib/core/text";
import { findHarness } from "@/lib/harnesses/registry";
import type { Harness } from "@/lib/harnesses/types";
import { refreshRules } from "@/lib/privacy/rules/in-force";
import { readRecords } from "@/lib/transcripts/lines";
import { parseObject } from "@/lib/transcripts/lines/salvage";
import { redactText } from "@/lib/transcripts/redact";
import type { Snapshot } from "../../snapshot-model";
import { type Call, transcriptOf } from "../payload";
import { dropSnapshot, sessionFile } from "../session-files";
import { lastOf, type Message, shorten } from "./last-messages";

/** How much of the file's end is read, each tried in turn until it holds enough. */
const TAILS = [4, 16, 64].map((megabytes) => megabytes * 1024 * 1024);
const LONGEST_READ = 100_000;

/** `from` counts a file's bytes. A session in a store is read whole. */
async function* recordsOf(path: string, from: number): AsyncGenerator<Iterable<{ text: string | null }>> {
  if (!isPart(path)) {
    for await (const { records } of readRecords(path, { from })) yield records;
    return;
  }
  const container = await openPart(path);
  try {
    for (const conversation of container?.conversations ?? []) yield conversation.records(0);
  } finally {
    container?.close?.();
  }
}

async function messagesFrom(harness: Harness, path: string, from: number): Promise<Message[]> {
  const reader = harness.createReader();
  const messages: Message[] = [];
  for await (const records of recordsOf(path, from)) {
    for (const record of records) {
      reader.read(parseObject(record.text ?? "") ?? {}, (event) => {
        if (event.sidechain) return;
        if (event.kind === "prompt" && event.origin !== "wake")
          messages.push({ role: "user", text: event.text || "[an image]" });
        if (event.kind === "reply" && event.channel === "text")
          messages.push({ role: "assistant", text: event.text });
      });
    }
  }
  return messages;
}

async function readLast(
  harness: Harness,
  { path, size }: { path: string; size: number },
  count: number,
): Promise<Message[]> {
  let messages: Message[] = [];
  for (const tail of TAILS) {
    messages = await messagesFrom(harness, path, Math.max(0, size - tail));
    if (
      tail >= size ||
      isPart(path) ||
      (messages.length >= count && messages.findLastIndex(({ role }) => role === "user") > 0)
    )
      break;
  }
  return lastOf(messages, count);
}

function asMarkdown({ messages, takenAt }: Snapshot): string {
  const entries = messages.map(({ role, text }) => `**${role}**: ${text}`);
  const heading = [
    "# Recent Context (Pre-Compaction Snapshot)",
    `_The last ${plural(messages.length, "message")}, at ${takenAt}._`,
    "---",
  ];
  return `${[...heading, ...entries].join("\n\n")}\n`;
}

/** Keeps the session's last messages on this machine, where they outlast a server that is down. */
export async function keepSnapshot(
  env: Env,
  call: Call,
  { messageCount, maxCharsPerMessage }: LocalSettings,
): Promise<void> {
  dropSnapshot(env, call);
  if (existsSync(sessionFile(env, call.report, "purged"))) return;
  await refreshRules(watchbillHome(env));
  const harness = findHarness(call.report.harness);
  const transcript = transcriptOf(call);
  const last = harness && transcript ? await readLast(harness, transcript, messageCount) : [];
  if (last.length === 0) return;

  // Redacted before it is cut, since half a secret is no longer recognised.
  const messages = last.map(({ role, text }) => ({
    role,
    text: storable(shorten(redactText(text.slice(0, LONGEST_READ)).trim(), maxCharsPerMessage)),
  }));
  const snapshot = {
    takenAt: new Date().toISOString(),
    messages,
    path: sessionFile(env, call.report, "RECENT.md"),
  };
  writePrivateFile(snapshot.path, asMarkdown(snapshot));
  writePrivateFile(sessionFile(env, call.report, "snapshot.json"), JSON.stringify(snapshot));
}
