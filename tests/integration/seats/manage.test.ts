import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { addMemory } from "@/lib/memory/add";
import { DROPPED, HANDED_ON, LEFT } from "@/lib/seats/merge/tables";
import { summariseFinished } from "@/lib/summaries/finished";
import { openWatchedTeam } from "../../support/watched-team";

const HOUR = 60 * 60_000;
const names = (rows: { name: string }[]) => rows.map(({ name }) => name).sort();

test("a merge knows what to do with every column that holds a seat's id", () => {
  const schema = readFileSync("prisma/migrations/snapshot.prisma", "utf8");
  const columns = [...schema.matchAll(/^model (\w+) \{(.*?)^\}/gms)].flatMap(([, table, body]) =>
    [...body!.matchAll(/^ +(\w*[sS]eatId|senderId|recipientId|taskAssigneeId) /gm)].map(
      ([, column]) => `${table}.${column}`,
    ),
  );
  expect([...HANDED_ON, ...DROPPED, ...LEFT].sort()).toEqual(columns.sort());
});

test("a merged seat's record, name, id, token and checkout all lead to the seat that stays", async () => {
  const { session, admin, seat, clock } = await openWatchedTeam();
  await session("grid").turn("Sort the columns", "Sorted.", 20_000);
  clock.advance(1000);
  await session("grid-2").turn("Paint the zebra rows", "Painted.", 30_000);
  const gone = await seat("grid-2");
  const goneId = (await admin("GET", "/seats/grid-2")).body.id;
  const broadcast = (
    await admin("POST", "/messages", { to: "AGENT:*", subject: "Freeze", body: "No merges." })
  ).body;
  await admin("POST", "/messages", { to: "@grid-2", subject: "Yours", body: "Take #7." });
  await admin("POST", "/seats/grid-2/actions", { kind: "recover" });
  await admin("PATCH", "/seats/grid-2/wake", { route: "off" });
  expect(broadcast.error).toBeUndefined();

  expect((await admin("POST", "/seats/grid/merge", { into: "grid" })).status).toBe(409);
  await admin("POST", "/seats", { name: "other", harness: "codex" });
  expect((await admin("POST", "/seats/other/merge", { into: "grid" })).body.error.message).toMatch(
    /one machine and harness/,
  );

  const merged = (await admin("POST", "/seats/grid-2/merge", { into: "grid" })).body;
  expect(merged).toMatchObject({
    name: "grid",
    formerNames: ["grid-2"],
    unread: 2,
    liveSessions: 2,
    openActions: [{ kind: "recover" }],
  });
  expect(merged.lastLedger).not.toBeNull();
  for (const key of ["grid-2", goneId]) expect((await admin("GET", `/seats/${key}`)).body.id).toBe(merged.id);
  expect((await gone.rest("GET", "/me")).body.name).toBe("grid");
  const { results } = (await admin("GET", "/search?q=zebra&seat=grid")).body;
  expect(new Set(results.map((result: { seat: string }) => result.seat))).toEqual(new Set(["grid"]));

  await session("grid-2").turn("Go on", "On.", 9000);
  expect(names((await admin("GET", "/seats")).body.seats)).toEqual(["grid", "other"]);
  expect((await admin("GET", "/seat-directory")).body.seats[0]).toMatchObject({ name: "grid", sessions: 3 });
});

test("an archived seat leaves the roster and broadcasts, keeps its record, and returns when it works again", async () => {
  const { session, admin, clock } = await openWatchedTeam();
  const roster = async () => names((await admin("GET", "/seats")).body.seats);
  const archive = (seats: string[], archived = true) =>
    admin("PUT", "/seat-directory/archived", { seats, archived });
  const old = session("old");
  await old.turn("Spike", "Done.", 20_000);
  await session("new").turn("Work", "Done.", 20_000);
  const lateHistory = session("old");
  const lines = [lateHistory.prompt("Earlier"), lateHistory.reply("Done.", 9000)];
  clock.advance(HOUR);

  expect((await archive(["old", "nobody"])).status).toBe(404);
  expect(await roster()).toEqual(["new", "old"]);
  expect((await archive(["old", "old"])).body).toEqual({ changed: ["old"] });
  await admin("POST", "/messages", { to: "AGENT:*", subject: "Freeze", body: "No merges." });
  await lateHistory.write(...lines);
  expect(await roster()).toEqual(["new"]);
  expect((await admin("GET", "/seats/old")).body.unread).toBe(0);
  expect((await admin("GET", "/seat-directory?limit=1")).body.nextCursor).not.toBeNull();

  clock.advance(HOUR);
  await old.turn("Again", "Done.", 25_000);
  expect(await roster()).toEqual(["new", "old"]);
});

test("the team's memories and summaries are listed and searched under their authors' names", async () => {
  const { session, admin, seat, clock, system } = await openWatchedTeam();
  await session("grid").turn("Sort the columns", "Sorted by date.", 20_000);
  clock.advance(1000);
  await session("docs").turn("Describe the columns", "Described.", 20_000);
  clock.advance(1000);
  await addMemory((await seat("grid")).ctx, {
    prompt: "Why dates?",
    thought: "Asked for.",
    response: "Users sort by date.",
  });
  clock.advance(5 * HOUR);
  await summariseFinished(system);

  async function authors(list: string, query = "") {
    const found: string[] = [];
    for (let cursor = ""; cursor !== null; ) {
      const page = (await admin("GET", `/${list}?limit=1${query}${cursor && `&cursor=${cursor}`}`)).body;
      found.push(...page[list].map(({ author }: { author: string }) => author));
      cursor = page.nextCursor;
    }
    return found;
  }
  expect(await authors("memories")).toEqual(["grid", "docs", "grid"]);
  expect(await authors("memories", "&kind=note")).toEqual(["grid"]);
  expect(await authors("memories", "&seat=docs&q=columns")).toEqual(["docs"]);
  expect(await authors("summaries")).toEqual(["docs", "grid"]);
  expect(await authors("summaries", "&q=sorted")).toEqual(["grid"]);
  expect((await admin("GET", "/memory-authors")).body).toEqual({ authors: ["docs", "grid"] });
});
