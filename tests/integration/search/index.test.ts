import { expect, test } from "vitest";
import { deleteIndexed } from "@/lib/db/search/sessions";
import { sqlOf } from "@/lib/db/sql";
import { rebuildSession } from "@/lib/ingest/rebuild";
import { forgetSession } from "@/lib/search/forget";
import { indexBacklog } from "@/lib/search/index/backlog";
import { searchRecord } from "@/lib/search/search";
import { onPostgres } from "../../support/store";
import { codexSession } from "../../support/transcripts";
import { searchableTeam } from "./team";

test("a fork's copies show once, and show for whoever sees only the fork", async () => {
  const team = await searchableTeam();
  const claude = team.claude();
  const history = claude.prompt("ibis asked") + claude.command("ibis run");
  const first = await team.archive(claude, history);
  const forked = team.claude();
  const second = await team.archive(
    forked,
    history.replaceAll(claude.sessionId, forked.sessionId),
    forked.prompt("ibis asked"),
  );
  expect((await team.find("ibis", { sort: "newest" })).map(({ sessionId }) => sessionId)).toEqual([
    second.id,
    first.id,
    first.id,
  ]);
  expect(await team.find("ibis", { session: second.id })).toHaveLength(3);

  const codex = codexSession({ now: team.now });
  const turn = codex.prompt("tern asked") + codex.command("tern run") + codex.reply("tern said", 9);
  await team.archive(codex, codex.start(), turn);
  const fork = codexSession({ now: team.now });
  const opening = fork.start().replace('"cwd"', `"forked_from_id":"${codex.sessionId}","cwd"`);
  await team.archive(fork, opening, turn.replaceAll("2026-12-01", "2026-12-02"), fork.prompt("tern again"));
  expect((await team.snippets("tern")).sort()).toEqual(["tern again", "tern asked", "tern run", "tern said"]);
  expect(await team.find("tern", { session: fork.sessionId })).toHaveLength(4);
});

test("a store from before the index says so until it has caught up, and a rebuild changes no result", async () => {
  const team = await searchableTeam();
  const agent = team.claude();
  const long = (n: number) => agent.command("cat", { output: `stork ${n} ${"filler ".repeat(20_000)}` });
  const session = await team.archive(agent, agent.prompt("stork first"), ...[1, 2, 3, 4, 5].map(long));
  const before = await team.find("stork");
  await team.store.write(async (tx) => {
    await deleteIndexed(sqlOf(tx), session.id);
    await sqlOf(tx).run(`INSERT INTO "SearchSession" ("sessionId", "shelf") VALUES (?, ?)`, [
      session.id,
      session.seatId,
    ]);
  });
  await team.archive(agent, agent.reply("crane meanwhile", 9));
  expect(await searchRecord(team.reader, { q: "stork" })).toMatchObject({ results: [], incomplete: true });

  await indexBacklog(team.runtime);
  expect(await searchRecord(team.reader, { q: "stork" })).toMatchObject({
    results: before,
    incomplete: false,
  });
  await rebuildSession(team.runtime, session.id);
  expect(await team.find("stork")).toEqual(before);
  await team.archive(agent, agent.prompt("crane later"));
  expect(await team.find("crane")).toHaveLength(2);
});

test("a forgotten session's words leave the index's own pages", async () => {
  const team = await searchableTeam();
  const [agent, other] = [team.claude(), team.claude()];
  const session = await team.archive(
    agent,
    agent.prompt("plover"),
    agent.command("ls", { output: "zqxleakedword" }),
  );
  await team.archive(other, other.command("ls", { output: "kept" }));
  const inIndex = async () => {
    const [row] = await sqlOf(team.store.read).all<{ count: number }>(
      onPostgres
        ? `SELECT count(*) AS count FROM "SearchWork" WHERE words::text LIKE '%leakedword%'`
        : `SELECT count(*) AS count FROM "SearchWork_data" WHERE instr(block, CAST('leakedword' AS BLOB))`,
    );
    return row?.count;
  };
  expect(await inIndex()).toBe(1);
  await team.store.write((tx) => forgetSession(tx, session));
  await team.store.eraseDeleted();
  expect(await inIndex()).toBe(0);
  expect(await team.find("zqxleakedword")).toEqual([]);
  expect(await team.find("plover")).toMatchObject([{ kind: "memory" }]);
  expect(await team.find("kept")).toHaveLength(1);
});
