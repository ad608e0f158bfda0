import { expect, test } from "vitest";
import { saveCheckpoint } from "@/lib/checkpoints/save";
import { importPaths } from "@/lib/collector/import";
import type { Context } from "@/lib/core/context";
import { writeConversations } from "@/lib/export/conversation-files";
import { localMachine } from "@/lib/link/local";
import { sendMessage } from "@/lib/mail/send";
import { addMemory } from "@/lib/memory/add";
import { purge } from "@/lib/privacy/purge/operations";
import { indexBacklog } from "@/lib/search/index/backlog";
import { summariseFinished } from "@/lib/summaries/finished";
import { tendWorkFiles } from "@/lib/work-files/keep";
import { openHookedTeam } from "../../support/hooked-team";
import { appendTo, claudeSession, codexSession } from "../../support/transcripts";
import { tracesOf } from "./traces";

/** An index shares the start of a term with the one before it, so the end is what is looked for. */
const WORD = "zqmarzipanvault";
const TRACE = "marzipanvault";

async function teamThatSaid(text: string) {
  const team = await openHookedTeam();
  const system = { ...team.system, ...team.runtime };
  const agent = team.agent();
  await agent.begin();
  await team.store.write((tx) => tx.seat.updateMany({ data: { conversationsSince: new Date(0) } }));
  agent.write(
    agent.prompt(`Deploy the gateway with ${text} today`),
    agent.command(`login ${text}`, { output: `Error: ${JSON.stringify({ refused: text })}`, failed: true }),
    agent.reply(`I decided to use ${text} for the gateway.`, 30_000),
    agent.compaction(160_000),
  );
  await importPaths(system, [agent.path]);
  await writeConversations(localMachine(system));
  await team.store.write((tx) => tx.seat.updateMany({ data: { conversationsSince: null } }));
  expect(await agent.compact()).toContain(WORD);
  const helper = claudeSession({ sessionId: agent.sessionId, agentId: "a1", cwd: team.checkout });
  const helperPath = appendTo(`${team.folder}/helper.jsonl`, helper.prompt(`Check ${text}`));
  await importPaths(system, [helperPath]);
  const seat = team.asSeat(await team.seat(), agent.sessionId);
  await saveCheckpoint(seat, {
    completedWork: `Used ${text}`,
    remainingTasks: "Ship",
    keyContext: text,
    files: [],
    blockers: "",
  });
  async function settle() {
    await summariseFinished({ ...system, now: () => new Date(Date.now() + 86_400_000) });
    await indexBacklog(system);
  }
  await settle();
  return { ...team, newAgent: team.agent, system, agent, helperPath, seat, settle };
}

/** Fails at the nth write, as if the process had been killed there. */
function dyingAt(ctx: Context, nth: number): Context {
  let writes = 0;
  const write: Context["store"]["write"] = (work) =>
    ++writes >= nth ? Promise.reject(new Error("killed")) : ctx.store.write(work);
  return { ...ctx, store: { ...ctx.store, write } };
}

test("a purged session leaves no trace, and nothing brings it back", async () => {
  const team = await teamThatSaid(WORD);
  const { admin, agent, runtime } = team;
  const { id } = await agent.session();
  const successor = team.newAgent();
  await successor.begin();
  successor.turn("Tidy the plover docs", "Tidied.");
  await successor.compact();
  await addMemory(team.seat, { prompt: "A note", thought: "Plain", response: "It stays" });
  expect(await tracesOf(runtime, TRACE)).toEqual(
    expect.arrayContaining([
      "ArchiveChunk",
      "Session",
      "Memory",
      "Summary",
      "Recovery",
      "Checkpoint",
      "RECENT.md",
      expect.stringMatching(/-001\.md$/),
    ]),
  );

  const preview = (await admin("POST", "/privacy/purge/preview", { session: id })).body;
  expect(preview.affected).toEqual(
    expect.arrayContaining([
      { what: "sub-agents", count: 1 },
      { what: "checkpoints", count: 1 },
    ]),
  );
  expect(preview).toMatchObject({ kept: [{ what: "notes", count: 1 }], sessions: [{ id, live: true }] });
  expect((await admin("POST", "/privacy/purge", { session: id })).status).toBe(400);

  await expect(purge(dyingAt(team.system, 3), { session: id, confirm: true })).rejects.toThrow("killed");
  for (const _ of ["finishes", "finds nothing left"]) {
    expect((await admin("POST", "/privacy/purge", { session: id, confirm: true })).status).toBe(200);
  }
  expect(await tracesOf(runtime, TRACE)).toEqual([]);
  const idIn = (await tracesOf(runtime, id)).filter((name) => !name.includes(".db"));
  expect(idIn.sort()).toEqual(["AuditEntry", "PurgedSession"]);

  agent.turn(`Again ${WORD}`, "Yes");
  expect(await agent.compact()).toBeNull();
  const late = claudeSession({ sessionId: agent.sessionId, agentId: "a2", cwd: team.checkout });
  const paths = [agent.path, team.helperPath, appendTo(`${team.folder}/late.jsonl`, late.prompt(WORD))];
  const again = await importPaths(team.system, paths);
  expect(again.skipped.map(({ reason }) => reason)).toEqual(
    paths.map(() => expect.stringContaining("purged")),
  );
  expect(await tracesOf(runtime, TRACE)).toEqual([]);
  expect((await admin("GET", "/search?q=plover")).body.results).not.toEqual([]);
  for (const path of ["", "/actions", "/memories"])
    expect((await admin("GET", `/seats/grid${path}`)).status).toBe(200);
});

test("a session that was moved is purged from its former seat too", async () => {
  const { admin, agent, runtime } = await teamThatSaid(WORD);
  const { id } = await agent.session();
  await admin("POST", "/seats", { name: "ada", harness: "claude-code" });
  expect((await admin("PATCH", `/sessions/${id}`, { seat: "ada" })).status).toBe(200);
  await admin("POST", "/privacy/purge", { session: id, confirm: true });
  expect(await tracesOf(runtime, TRACE)).toEqual([]);
});

test("a purged string leaves no trace in any of its forms, and stays redacted", async () => {
  const secret = `é"\\${WORD}/9`;
  const team = await teamThatSaid(secret);
  const { admin, agent, runtime, system } = team;
  const codex = codexSession({ cwd: `${team.folder}/api` });
  const lines = [
    codex.start(),
    codex.prompt(`${"Long ".repeat(21)}${secret} and so on, ${"at length ".repeat(30)}`),
    codex.command(`login ${secret}`),
  ];
  const asciiOnly = lines.join("").replaceAll("é", "\\u00e9");
  await importPaths(system, [appendTo(`${team.folder}/codex.jsonl`, asciiOnly)]);
  await admin("POST", "/messages", {
    to: "@api",
    subject: `Use ${secret}`,
    body: `Please rotate ${secret} and tell me.`,
  });
  await sendMessage(team.seat, { to: "@api", subject: "Soon", body: `I will rotate ${secret} tomorrow.` });
  await addMemory(team.seat, {
    prompt: "Which one?",
    thought: secret,
    response: `https://x.dev/?p=${encodeURIComponent(secret)}`,
  });
  await tendWorkFiles(localMachine(system));
  await team.settle();
  expect(await tracesOf(runtime, TRACE)).toEqual(
    expect.arrayContaining(["Message", "Commitment", "Archive", expect.stringMatching(/^[\da-f-]{36}\.md$/)]),
  );
  const before = (await agent.session()).stats;

  const preview = (await admin("POST", "/privacy/purge/preview", { text: secret })).body;
  expect(preview.affected).toEqual(
    expect.arrayContaining([
      { what: "sessions", count: 3 },
      { what: "messages", count: 2 },
    ]),
  );
  await expect(purge(dyingAt(system, 4), { text: secret, confirm: true })).rejects.toThrow("killed");
  expect((await admin("POST", "/privacy/purge", { text: secret, confirm: true })).body.kept).toEqual([]);
  expect(await tracesOf(runtime, TRACE)).toEqual([]);
  expect(await agent.session()).toMatchObject({
    title: "Deploy the gateway with [REDACTED] today",
    stats: before,
  });

  const copy = await importPaths(system, [appendTo(`${team.folder}/copy.jsonl`, asciiOnly)]);
  expect(copy.imported).toMatchObject([{ added: 0 }]);
  agent.turn(`Try ${secret} again`, `Tried ${JSON.stringify(secret)}`);
  expect(await agent.compact()).toContain("Try [REDACTED] again");
  await team.mail(`Here it is: x${secret}x`);
  await team.settle();
  expect(await tracesOf(runtime, TRACE)).toEqual([]);
  expect((await admin("GET", "/search?q=gateway")).body.results).not.toEqual([]);
  expect((await admin("GET", "/privacy")).body.purged).toEqual({ sessions: 0, strings: 1 });
});

test("a purge that names nothing, too much or too little is refused", async () => {
  const { admin } = await openHookedTeam();
  const status = async (target: object) =>
    (await admin("POST", "/privacy/purge", { ...target, confirm: true })).status;
  for (const target of [{}, { session: "a", text: "abcdefg" }, { text: "abc" }, { text: "REDACTED" }])
    expect(await status(target)).toBe(400);
  for (const target of [{ session: "unknown" }, { excluded: "/" }]) expect(await status(target)).toBe(404);
});
