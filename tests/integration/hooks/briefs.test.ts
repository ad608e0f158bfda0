import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { backgroundSettled } from "@/lib/core/background";
import { startGithub } from "../../support/github";
import { OPTIONS, openHookedTeam, REDIRECT } from "../../support/hooked-team";
import { SECRET } from "../../support/mcp-team";

const SNAPSHOT = /RECENT\.md/;

describe.each(["claude-code", "codex"])("%s", (harness) => {
  test("a compaction archives the transcript and injects the brief, with the snapshot only once", async () => {
    const team = await openHookedTeam();
    const agent = team.agent({ harness });
    await agent.begin();
    agent.turn(`Look at the retries, with ${SECRET}`, OPTIONS);
    agent.write(
      agent.prompt("Do all three"),
      ...Array.from({ length: 30 }, (_, n) => agent.reply(`Step ${n}.`, 30_000)),
    );
    await team.handover(agent, "grid", "We retry on gateway errors only.");
    await team.mail(REDIRECT);

    expect(await agent.hook("PreCompact", { trigger: "auto" })).toBeNull();
    expect((await agent.session()).stats.humanTurns).toBe(2);
    const recent = join(team.runtime.home, "sessions", `${harness}-${agent.sessionId}`, "RECENT.md");
    expect(readFileSync(recent, "utf8").match(/^\*\*(user|assistant)\*\*: /gm)).toHaveLength(20);
    expect(statSync(recent).mode & 0o777).toBe(0o600);

    const reply = await agent.rawHook("SessionStart", { source: "compact" });
    expect(reply).toEqual({
      hookSpecificOutput: {
        hookEventName: "SessionStart",
        additionalContext: expect.stringMatching(SNAPSHOT),
      },
    });
    const brief = reply.hookSpecificOutput.additionalContext;
    for (const fact of [
      REDIRECT,
      "gateway errors only",
      "Do all three",
      "Add jitter",
      "Cap the queue",
      "Log each retry",
    ])
      expect(brief).toContain(fact);
    expect(brief).not.toContain(SECRET);
    expect(Buffer.byteLength(brief)).toBeLessThanOrEqual(10_000);
    expect(await team.seat()).toMatchObject({ unread: 0, lastLedger: { state: "delivered" } });

    const again = await agent.begin("resume");
    expect(again).toContain("gateway errors only");
    expect(again).not.toMatch(SNAPSHOT);
  });

  test("a fresh start gets two lines and none of the old task, unless a handover is waiting", async () => {
    const team = await openHookedTeam();
    const [first, second, third, fourth] = [1, 2, 3, 4].map(() => team.agent({ harness }));
    await first!.begin();
    first!.turn("Mend the parser", "Half done.");
    await first!.hook("SessionEnd");
    const pointer = await second!.begin("clear");
    expect(pointer?.split("\n")).toEqual([
      expect.stringContaining("seat grid"),
      expect.stringContaining("recover_context"),
    ]);
    expect(pointer).not.toContain("parser");

    second!.turn("Mend the printer", "Half done.");
    await team.handover(second!, "grid", "Next: the printer's margins.");
    await second!.hook("SessionEnd");
    expect(await third!.begin()).toContain("the printer's margins");
    third!.turn("Go on", "The margins are done.");
    await third!.hook("SessionEnd");
    expect((await fourth!.begin())?.split("\n")).toHaveLength(2);
  });
});

test("the settings bound the snapshot, and an excluded folder is left alone", async () => {
  const team = await openHookedTeam();
  const agent = team.agent();
  team.settings({ messageCount: 2, maxCharsPerMessage: 10 });
  agent.turn("An early request", "An early reply");
  agent.turn("A request that is long", "A reply that is long");
  await agent.hook("PreCompact");
  const recent = readFileSync(
    join(team.runtime.home, "sessions", `claude-code-${agent.sessionId}`, "RECENT.md"),
    "utf8",
  );
  expect(recent.split("---")[1]).toBe("\n\n**user**: A request…\n\n**assistant**: A reply t…\n");

  team.settings({ exclude: [team.folder] });
  team.requests.length = 0;
  const strayed = team.agent({ cwd: "/elsewhere", env: { CLAUDE_PROJECT_DIR: team.checkout } });
  expect([await agent.compact(), await strayed.compact(), team.requests]).toEqual([null, null, []]);
});

test("a resume straight after a compaction does not repeat a brief that the transcript holds", async () => {
  const team = await openHookedTeam();
  const agent = team.agent();
  agent.turn("Mend the parser", "Half done.");
  const brief = await agent.compact();
  const attachment = { type: "hook_additional_context", content: [brief] };
  agent.write(
    agent.compaction(20_000),
    `${JSON.stringify({ type: "attachment", attachment, uuid: "a1", sessionId: agent.sessionId, timestamp: new Date() })}\n`,
  );
  await agent.hook("SessionEnd");
  expect(await agent.begin("resume")).toBeNull();
  expect(await agent.hook("UserPromptSubmit")).toBeNull();
  expect(await agent.begin("resume")).toContain("Mend the parser");
});

test("Recover reaches the session it was pressed for, and a delegation its receiver", async () => {
  const team = await openHookedTeam();
  const [ada, twin, bob] = [team.agent(), team.agent(), team.agent({ env: { WATCHBILL_SEAT: "bob" } })];
  for (const agent of [ada, twin, bob]) await agent.begin();
  ada.turn("Mend the parser", "Half done.");
  await ada.hook("Stop");
  const ask = async (body: object) =>
    (await team.admin("POST", "/seats/grid/actions", { sessionId: ada.sessionId, ...body })).body.id;
  const stateOf = async (id: string) => (await team.admin("GET", `/actions/${id}`)).body.state;

  const recover = await ask({ kind: "recover" });
  expect(await twin.hook("UserPromptSubmit")).toBeNull();
  expect(await ada.hook("PostToolUse")).toContain("Mend the parser");
  expect([await stateOf(recover), await ada.hook("UserPromptSubmit")]).toEqual(["delivered", null]);

  const checkpoint = {
    completedWork: "The lexer.",
    remainingTasks: "The parser's errors.",
    keyContext: "Keep the API.",
    files: ["a.ts"],
  };
  const delegate = await ask({ kind: "delegate", to: "bob", checkpoint });
  expect(await bob.hook("UserPromptSubmit")).toContain("The parser's errors.");
  expect([await stateOf(delegate), await bob.hook("UserPromptSubmit")]).toEqual(["delivered", null]);
});

test("a brief does not wait for a slow GitHub, and the next hook corrects it", async () => {
  const github = await startGithub({ repos: { "acme/grid": { pulls: [{ number: 412, state: "merged" }] } } });
  onTestFinished(github.close);
  const team = await openHookedTeam({ ...github.env, GITHUB_TOKEN: github.token });
  const agent = team.agent();
  await agent.begin();
  await team.handover(agent, "grid", "PR #412 is still open, and waits for review.");
  github.delayMs = 3000;
  expect(await agent.begin("resume")).not.toContain("merged");
  expect((await team.seat()).lastLedger.confidence).toBe("degraded");

  await backgroundSettled();
  expect(await agent.hook("PostToolUse")).toMatch(/#412.*merged/);
  expect(await agent.hook("UserPromptSubmit")).toBeNull();
});
