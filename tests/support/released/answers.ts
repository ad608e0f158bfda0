import { hash } from "node:crypto";

type Answer = ReturnType<typeof JSON.parse>;
/** An admin's GET, below /api/v1. */
export type Get = (path: string) => Promise<Answer>;

/** The last two come from a mail that the set's script sends. */
export const QUERIES = ["refund", "timetable sale", '"deck holds"', "cafe", "渡轮"];

const digest = (value: unknown) => hash("sha256", JSON.stringify(value)).slice(0, 16);
const pick = (row: Answer, ...names: string[]) => names.map((name) => row[name]);
const sorted = (rows: unknown[]) => rows.map((row) => JSON.stringify(row)).sort();

async function everyPage(get: Get, path: string, field: string) {
  const rows: Answer[] = [];
  for (let cursor: string | null = ""; cursor !== null; ) {
    const page = await get(cursor ? `${path}&cursor=${encodeURIComponent(cursor)}` : path);
    rows.push(...page[field]);
    cursor = page.nextCursor;
  }
  return rows;
}

async function transcripts(get: Get) {
  const found = [];
  for (const session of await everyPage(get, "/sessions?limit=50", "sessions")) {
    const { total } = await get(`/sessions/${session.id}/transcript`);
    const records = await get(`/sessions/${session.id}/export?format=jsonl`);
    found.push([
      ...pick(session, "id", "harness", "title", "startedAt"),
      session.seat.name,
      total,
      digest(records),
    ]);
  }
  return sorted(found);
}

async function mail(get: Get, seats: Answer[]) {
  const found: Record<string, string[]> = {};
  for (const { name } of seats) {
    const messages = [];
    for (const { id } of await everyPage(get, `/threads?of=${name}`, "threads"))
      messages.push(...(await everyPage(get, `/threads/${id}?limit=50`, "messages")));
    found[name] = messages.map((message) => digest(pick(message, "subject", "body", "sentAt"))).sort();
  }
  return found;
}

/** What a team holds, by what no later version may change: not the clock's doing, nor the order of results. */
export async function askTeam(get: Get) {
  const seats = await everyPage(get, "/seats?limit=100", "seats");
  const memories = await everyPage(get, "/memories?limit=50", "memories");
  const search: Record<string, { count: number; digest: string }> = {};
  for (const query of QUERIES) {
    const results = await everyPage(get, `/search?limit=100&q=${encodeURIComponent(query)}`, "results");
    const keys = sorted(
      results.map((result) => pick(result, "kind", "sessionId", "item", "memoryId", "messageId")),
    );
    search[query] = { count: keys.length, digest: digest(keys) };
  }
  return {
    seats: sorted(seats.map((seat) => pick(seat, "name", "id", "harness", "host"))),
    people: sorted(
      (await get("/people")).people.map((person: Answer) => pick(person, "name", "role", "joined")),
    ),
    transcripts: await transcripts(get),
    mail: await mail(get, seats),
    memories: {
      count: memories.length,
      digest: digest(sorted(memories.map((one) => pick(one, "id", "prompt", "response")))),
    },
    search,
  };
}
