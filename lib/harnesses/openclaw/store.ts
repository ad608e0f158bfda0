import type Database from "better-sqlite3";
import { MAX_LINE_BYTES } from "@/lib/transcripts/lines";
import { unzstdWhole } from "@/lib/transcripts/lines/bytes";
import { parseObject } from "@/lib/transcripts/lines/salvage";
import type { Container, Conversation, Surroundings } from "../file-layout";
import { openUnchanged } from "./database";

/** No statement stays open between pages, so the gateway's checkpoints never wait. */
const PAGE_ROWS = 50;

interface Row {
  seq: number;
  event_json: string | Buffer | null;
  event_zstd?: Buffer | null;
}

function textOfRow({ event_json, event_zstd }: Row): string | null {
  const stored = event_json ?? (event_zstd && unzstdWhole(event_zstd, MAX_LINE_BYTES));
  // JSON has line breaks only between its tokens.
  const text =
    stored
      ?.toString()
      .trim()
      .replace(/[\r\n]/g, "") ?? "";
  return parseObject(text) ? text : null;
}

/** Each version names these tables differently, and an export may have neither. */
const PARENT_QUERIES = [
  `SELECT p.session_id FROM session_windows c LEFT JOIN session_nodes n ON n.session_key = c.session_key
   JOIN session_windows p ON p.session_key = coalesce(c.spawned_by, n.spawned_by, n.entry_json ->> 'spawnedBy')
   WHERE c.session_id = ? ORDER BY p.created_at <= c.created_at DESC, p.created_at DESC`,
  `SELECT p.current_session_id FROM session_nodes c
   JOIN session_nodes p ON p.session_key = c.entry_json ->> 'spawnedBy' WHERE c.current_session_id = ?`,
  `SELECT p.session_id FROM session_entries c
   JOIN session_entries p ON p.session_key = c.entry_json ->> 'spawnedBy' WHERE c.session_id = ?`,
];

function surroundingsOf(db: Database.Database, sessionId: string): Surroundings {
  for (const query of PARENT_QUERIES) {
    try {
      const parent = db.prepare(query).pluck().get(sessionId);
      if (typeof parent === "string") return { parentSessionId: parent };
    } catch {
      // Another version's tables.
    }
  }
  return {};
}

function conversationsIn(db: Database.Database): Conversation[] {
  const page = db.prepare<[string, number], Row>(
    `SELECT * FROM transcript_events WHERE session_id = ? AND seq >= ? ORDER BY seq LIMIT ${PAGE_ROWS}`,
  );
  const sessions = db.prepare<[], { id: string; count: number; last: number; at: number }>(
    `SELECT s.*, e.created_at AS at FROM transcript_events e JOIN
       (SELECT session_id AS id, count(*) AS count, max(seq) AS last FROM transcript_events GROUP BY session_id) s
     ON e.session_id = s.id AND e.seq = s.last ORDER BY at DESC, e.rowid DESC`,
  );
  return sessions.all().map(({ id, count, last, at }) => ({
    key: String(id),
    stamp: `${count}:${last}:${at}`,
    modifiedAt: Number(at) || undefined,
    surroundings: () => surroundingsOf(db, id),
    *records(from) {
      for (
        let rows = page.all(id, from);
        rows.length > 0;
        rows = page.all(id, (rows.at(-1)?.seq ?? last) + 1)
      )
        for (const row of rows) yield { text: textOfRow(row), end: row.seq + 1 };
    },
  }));
}

/** An agent's SQLite store, with all its sessions. Only the transcripts and their parents are queried. */
export const agentStore: Container = {
  mayBe: (head) => head.startsWith("SQLite format 3\0"),
  async open({ path }) {
    const { db, close } = await openUnchanged(path);
    try {
      const columns = db.prepare("SELECT name FROM pragma_table_info('transcript_events')").pluck().all();
      if (["session_id", "seq", "event_json", "created_at"].every((name) => columns.includes(name)))
        return { conversations: conversationsIn(db), close };
    } catch (error) {
      close();
      throw error;
    }
    close();
    return null;
  },
};
