import { readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { localSettingsPath } from "@/lib/client/local-settings";
import { importPaths } from "@/lib/collector/import";
import { addMemory } from "@/lib/memory/add";
import { applyRetention } from "@/lib/privacy/retention";
import { rulesPath } from "@/lib/privacy/rules/in-force";
import { loadRules } from "@/lib/privacy/rules/store";
import { openHookedTeam } from "../../support/hooked-team";
import { scratchFolder } from "../../support/store";
import { appendTo, claudeSession } from "../../support/transcripts";
import { openWatchedTeam } from "../../support/watched-team";
import { tracesOf } from "./traces";

const DAY = 86_400_000;

test("patterns apply at once to uploads, snapshots, mail and notes, and spare ids", async () => {
  const team = await openHookedTeam();
  const { admin, runtime } = team;
  const patterns = ["(?i)acme-\\d{6}", "[0-9a-f]{8}-[0-9a-f-]{27}", "assistant|tool_use"];
  expect((await admin("PUT", "/privacy/patterns", { patterns })).status).toBe(200);
  // As after a restore of the database alone.
  rmSync(rulesPath(runtime.home));
  await loadRules(runtime);

  const agent = team.agent();
  await agent.begin();
  agent.turn("Bill ACME-123456", "Billed acme-123456.");
  expect(await agent.compact()).toContain("Bill [REDACTED]");
  await team.mail("About ACME-123456");
  await addMemory(team.asSeat(await team.seat()), {
    prompt: "ACME-123456",
    thought: "Plain",
    response: "Paid",
  });
  expect(await tracesOf(runtime, "acme-123456")).toEqual([]);
  expect((await agent.session()).stats).toMatchObject({ humanTurns: 1, toolCalls: 5 });

  expect((await admin("PUT", "/privacy/patterns", { patterns: ["("] })).status).toBe(400);
  expect((await admin("GET", "/privacy")).body.patterns).toEqual(patterns);
  await admin("PUT", "/privacy/patterns", { patterns: [] });
  await team.mail("About ACME-123456");
  expect(await tracesOf(runtime, "acme-123456")).toContain("Message");
});

test("an excluded folder is not imported, and what came from it can be purged", async () => {
  const { admin, session, runtime, store } = await openWatchedTeam();
  const [inside, beside] = [session("acme/app"), session("acme-2")];
  for (const each of [inside, beside]) await each.turn("Work", "Done", 9000);
  writeFileSync(localSettingsPath(runtime.env), '{\n  // mine\n  "messageCount": 5\n}\n');

  expect((await admin("POST", "/privacy/excluded", { folder: "acme" })).status).toBe(400);
  const [entry] = (await admin("POST", "/privacy/excluded", { folder: join(inside.cwd, "..") })).body
    .excluded;
  expect(entry.sessions).toBe(1);
  const later = session("acme/other");
  expect((await later.turn("More", "Done", 9000)).skipped[0]?.reason).toContain("excluded folder");

  await admin("POST", "/privacy/purge", { excluded: entry.id, confirm: true });
  expect(await store.read.session.findMany()).toMatchObject([{ externalId: beside.sessionId }]);
  expect((await admin("DELETE", `/privacy/excluded/${entry.id}`)).body.excluded).toEqual([]);
  expect(readFileSync(localSettingsPath(runtime.env), "utf8")).toContain("// mine");
  expect((await later.write()).imported).toHaveLength(1);
  expect((await inside.write()).imported).toEqual([]);
});

test("retention removes only what has been quiet that long, until it is resumed", async () => {
  const { admin, clock, system, runtime, store } = await openWatchedTeam();
  const folder = scratchFolder();
  const start = (options = {}) => {
    const agent = claudeSession({ now: runtime.now, ...options });
    const path = join(folder, agent.relativePath);
    const say = (...prompts: string[]) => {
      utimesSync(appendTo(path, ...prompts.map(agent.prompt)), runtime.now(), runtime.now());
      return importPaths(system, [path]);
    };
    return { ...agent, path, say };
  };
  const [old, parent] = [start(), start()];
  await old.say("About zqplovervault");
  await parent.say("Wait for the helper");
  await admin("POST", "/messages", { to: "@project", subject: "Kept", body: "Mail stays" });
  clock.advance(40 * DAY);
  await start({ sessionId: parent.sessionId, agentId: "a1" }).say("Still working");
  await applyRetention(system);
  expect(await store.read.session.count()).toBe(3);

  expect((await admin("GET", "/privacy/retention/preview?days=30")).body).toEqual({ sessions: 1, total: 2 });
  expect((await admin("PUT", "/privacy/retention", { days: 0 })).status).toBe(400);
  await admin("PUT", "/privacy/retention", { days: 30 });
  await applyRetention(system);
  expect([await store.read.session.count(), await store.read.message.count()]).toEqual([2, 1]);
  expect((await importPaths(system, [old.path])).imported).toEqual([]);

  clock.advance(DAY);
  await applyRetention(system);
  expect(await tracesOf(runtime, "plovervault")).toEqual([]);
  expect((await old.say("Resumed")).imported).toMatchObject([{ added: 2 }]);
});
