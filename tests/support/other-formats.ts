import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import Database from "better-sqlite3";
import type { JsonObject } from "@/lib/core/json";

export const timeAt = (second: number) => new Date(Date.UTC(2026, 11, 25, 5, 0, second)).toISOString();
export const asLines = (records: readonly object[]) =>
  records.map((one) => `${JSON.stringify(one)}\n`).join("");

export function put(path: string, content: string | Buffer) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

/** A valid zstd frame of one raw block, since Node 20 has no compressor. */
export function zstdOf(text: string) {
  const bytes = Buffer.from(text);
  const head = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0xa0, 0, 0, 0, 0, 0, 0, 0]);
  head.writeUInt32LE(bytes.length, 5);
  head.writeUIntLE(bytes.length * 8 + 1, 9, 3);
  return Buffer.concat([head, bytes]);
}

// In each builder, a prompt is followed by a call that fails and repeats it, and then by a reply.

export const geminiHeader = (sessionId = "g1") => ({ sessionId, projectHash: "abc", startTime: timeAt(0) });

export function geminiMessages(prompts: readonly string[]): JsonObject[] {
  return prompts.flatMap((text, n): JsonObject[] => {
    const result = [{ functionResponse: { response: { output: `Output: ${text}\nExit Code: 1` } } }];
    const call = {
      id: `c${n}`,
      name: "run_shell_command",
      args: { command: text },
      status: "success",
      result,
    };
    const reply = { type: "gemini", model: "gemini-2.5-pro", tokens: { input: 1000 + n } };
    return [
      { id: `u${n}`, timestamp: timeAt(3 * n + 1), type: "user", content: text },
      { id: `t${n}`, timestamp: timeAt(3 * n + 2), ...reply, content: "", toolCalls: [call] },
      { id: `r${n}`, timestamp: timeAt(3 * n + 3), ...reply, content: "Done." },
    ];
  });
}

export function geminiDocument(messages: readonly JsonObject[], indent = 2) {
  return JSON.stringify(
    { ...geminiHeader(), lastUpdated: messages.at(-1)?.timestamp, messages },
    null,
    indent,
  );
}

export function piEntries(prompts: readonly string[], id = "p1", extra: JsonObject = {}): JsonObject[] {
  const messages = prompts.flatMap((text, n): JsonObject[] => {
    const reply = {
      role: "assistant",
      model: "claude-sonnet-4-5",
      usage: { input: 400 + n, cacheRead: 500, cacheWrite: 100 },
    };
    const call = { type: "toolCall", id: `c${n}`, name: "bash", arguments: { command: text } };
    return [
      { role: "user", content: text, ...extra },
      { ...reply, content: [call], stopReason: "toolUse" },
      { role: "toolResult", toolCallId: `c${n}`, content: [{ type: "text", text }], isError: true },
      { ...reply, content: [{ type: "text", text: "Done." }], stopReason: "stop" },
    ];
  });
  return [
    { type: "session", version: 3, id, timestamp: timeAt(0), cwd: "/home/dev/project" },
    ...messages.map((message, n) => ({ type: "message", id: `e${n}`, timestamp: timeAt(n + 1), message })),
  ];
}

export const openclawEntries = (prompts: readonly string[], id = "o1") =>
  piEntries(prompts, id, { __openclaw: {} });

/** The gateway's side of a store. Every other row is compressed. */
export function openclawStore(path: string) {
  mkdirSync(dirname(path), { recursive: true });
  const db = new Database(path);
  db.pragma("journal_mode = WAL");
  db.pragma("synchronous = OFF");
  db.exec(`CREATE TABLE IF NOT EXISTS transcript_events (session_id TEXT NOT NULL, seq INTEGER NOT NULL, event_json TEXT,
      created_at INTEGER NOT NULL, event_zstd BLOB, PRIMARY KEY (session_id, seq));
    CREATE TABLE IF NOT EXISTS session_nodes (session_key TEXT PRIMARY KEY, current_session_id TEXT, entry_json TEXT, spawned_by TEXT);
    CREATE TABLE IF NOT EXISTS session_windows (session_id TEXT PRIMARY KEY, session_key TEXT, created_at INTEGER, spawned_by TEXT)`);
  const write = db.transaction((entries: readonly JsonObject[], spawnedBy?: string) => {
    const id = entries[0]!.id;
    db.prepare("REPLACE INTO session_windows VALUES (?, ?, 0, ?)").run(
      id,
      `agent:${id}`,
      spawnedBy ? `agent:${spawnedBy}` : null,
    );
    db.prepare("DELETE FROM transcript_events WHERE session_id = ?").run(id);
    const insert = db.prepare("INSERT INTO transcript_events VALUES (?, ?, ?, ?, ?)");
    for (const [seq, entry] of entries.entries()) {
      const text = JSON.stringify(entry);
      insert.run(
        id,
        seq,
        seq % 2 ? null : text,
        Date.parse(String(entry.timestamp)),
        seq % 2 ? zstdOf(text) : null,
      );
    }
  });
  return { db, write };
}

function nanoclawArchive(prompts: readonly string[]) {
  const turns = prompts.map(
    (text) =>
      `**User**: <messages>\n<message sender="Ada">${text}</message>\n</messages>\n\n**Andy**: Done.\n`,
  );
  return `# Conversation\n\nArchived: Dec 25, 5:${10 + prompts.length} AM\n\n---\n\n${turns.join("\n")}`;
}

export interface Format {
  name: string;
  harness: string;
  /** Below the user's home folder. */
  home: string;
  place: string;
  /** Null for one that is not text. */
  text: ((prompts: readonly string[]) => string) | null;
  /** Leaves the file as its harness would after these prompts. */
  write(userHome: string, prompts: readonly string[]): string;
}

function textFormat(
  name: string,
  harness: string,
  home: string,
  place: string,
  text: NonNullable<Format["text"]>,
): Format {
  return {
    name,
    harness,
    home,
    place,
    text,
    write: (root, prompts) => put(join(root, home, place), text(prompts)),
  };
}

const STORE = "agents/main/agent/openclaw-agent.sqlite";

export const FORMATS: Format[] = [
  textFormat("a Gemini document", "gemini", ".gemini", "tmp/app/chats/session-1.json", (prompts) =>
    geminiDocument(geminiMessages(prompts)),
  ),
  textFormat("a Gemini log", "gemini", ".gemini", "tmp/app/chats/session-1.jsonl", (prompts) =>
    asLines([geminiHeader(), ...geminiMessages(prompts)]),
  ),
  textFormat("a pi session", "pi", ".pi/agent", "sessions/--app--/1_p1.jsonl", (prompts) =>
    asLines(piEntries(prompts)),
  ),
  textFormat("an OpenClaw file", "openclaw", ".openclaw", "agents/main/sessions/o1.jsonl", (prompts) =>
    asLines(openclawEntries(prompts)),
  ),
  textFormat(
    "a NanoClaw archive",
    "nanoclaw",
    "nanoclaw",
    "groups/main/conversations/2026-12-25-a.md",
    nanoclawArchive,
  ),
  {
    name: "an OpenClaw store",
    harness: "openclaw",
    home: ".openclaw",
    place: STORE,
    text: null,
    write(root, prompts) {
      const { db, write } = openclawStore(join(root, ".openclaw", STORE));
      write(openclawEntries(prompts));
      return db.close().name;
    },
  },
];
