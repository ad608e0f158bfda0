import { join } from "node:path";
import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { scratchFolder } from "../support/databases";
import { audit } from "../support/faults/audit";
import { runKills } from "../support/faults/kills";
import { tally } from "../support/faults/ledger";

const LAST = (table: string, where = "1") => `seq = (SELECT max(seq) FROM "${table}" WHERE ${where})`;

/** What a fault would leave behind, by how the audit begins its complaint. */
const DAMAGE = {
  "mail: .* acknowledged, and is there 0 times": `UPDATE Message SET body = 'gone' WHERE ${LAST("Message")}`,
  "memory: .* is there 2 times": `UPDATE Memory SET response = (SELECT response FROM Memory WHERE ${LAST("Memory", "kind = 'note'")})
    WHERE seq = (SELECT min(seq) FROM Memory WHERE kind = 'note')`,
  "hook: ": "DELETE FROM SessionHook",
  "action: .* is not as it was acknowledged": "DELETE FROM ActionKey",
  "action: .* took effect": "DELETE FROM ActionKey",
  "transcript: .* turn memories": `DELETE FROM Memory WHERE ${LAST("Memory", "kind = 'turn'")}`,
  "transcript: .* export": "DELETE FROM ArchiveChunk WHERE rowid = (SELECT max(rowid) FROM ArchiveChunk)",
  "search: ": "DELETE FROM SearchEntry WHERE id = (SELECT min(id) FROM SearchEntry WHERE part = 'mail')",
  "integrity: ": "PRAGMA foreign_keys = OFF; UPDATE Delivery SET messageSeq = -1 WHERE rowid = 1",
};

test("nothing acknowledged is lost or doubled by kill -9, and the audit would notice", {
  timeout: 600_000,
}, async () => {
  const home = scratchFolder();
  const file = join(home, "team.db");
  const ledger = await runKills({ kills: 5, seed: "suite", home, url: `file:${file}` });
  expect(await audit(`file:${file}`, ledger)).toEqual([]);
  const { unanswered: _, ...acknowledged } = tally(ledger);
  expect(Math.min(...Object.values(acknowledged))).toBeGreaterThan(1);

  new Database(file).exec(Object.values(DAMAGE).join(";")).close();
  const faults = (await audit(`file:${file}`, ledger)).join("\n");
  for (const complaint of Object.keys(DAMAGE)) expect(faults).toMatch(new RegExp(`^${complaint}`, "m"));
});
