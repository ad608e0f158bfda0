import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { geminiChat } from "../../support/gemini-chat";
import { OPTIONS, openHookedTeam, REDIRECT } from "../../support/hooked-team";
import { appendTo } from "../../support/transcripts";

const BRIEF = "Confirm this brief with ack_recovery";
const CAPTURED = join(process.env.WATCHBILL_TEST_SHARED ?? "", "transcripts/captured/gemini-cli");

async function openChat() {
  const team = await openHookedTeam();
  const chat = geminiChat(team.folder, team.checkout);
  const reply = async (event: string, more?: object) =>
    JSON.parse((await team.run("gemini", JSON.stringify(chat.payload(event, more)))) || "null");
  const hook = async (event: string, more?: object): Promise<string | null> =>
    (await reply(event, more))?.hookSpecificOutput.additionalContext ?? null;
  return { team, chat, reply, hook };
}

test("a start is made up for at the first prompt, and each compression gets one brief, through an outage too", async () => {
  const { team, chat, reply, hook } = await openChat();
  expect(await hook("SessionStart", { source: "startup" })).toBeNull();
  expect(await hook("BeforeAgent", { prompt: "Go." })).toContain("you are the seat grid");
  chat.prompt("How can the retries improve?");
  chat.reply(OPTIONS, 20_000);
  expect(await hook("AfterAgent")).toBeNull();

  await hook("PreCompress", { trigger: "manual" });
  chat.compress();
  expect(await hook("BeforeAgent", { prompt: "do all three" })).toMatch(/Log each retry[\s\S]*ack_recovery/);
  expect(await hook("BeforeAgent", { prompt: "And then?" })).toBeNull();

  chat.reply("", 600_000);
  const parallel = await Promise.all([1, 2, 3].map(() => hook("AfterTool", { tool_name: "read_file" })));
  expect(parallel.filter((text) => text?.includes(BRIEF))).toHaveLength(1);
  chat.compress();
  chat.reply("Done.", 9000);
  expect([await hook("AfterAgent"), await hook("BeforeAgent", { prompt: "Next." })]).toEqual([null, null]);

  chat.compress();
  team.setOutage("down");
  expect(await hook("AfterTool")).toMatch(/degraded[\s\S]*Log each retry/);
  team.setOutage(null);
  expect(await hook("BeforeAgent", { prompt: "Back." })).toContain(BRIEF);

  await team.mail(REDIRECT);
  const { decision, reason } = await reply("AfterAgent");
  expect(decision).toBe("block");
  expect(reason).toMatch(/^<hook_context>[^<>]*switch to the importer[^<>]*<\/hook_context>$/);
});

test.skipIf(!existsSync(CAPTURED))(
  "the captured calls are answered only where the model hears it",
  async () => {
    const team = await openHookedTeam();
    const lines = (path: string) => readFileSync(join(CAPTURED, path), "utf8").trim().split("\n");
    const chats = join(team.folder, "tmp/project/chats");
    const name = "session-2026-12-25T05-44-e66bed54.jsonl";
    const unwritten = lines(`tmp/project/chats/${name}`);
    const timeOf = (line: string): string => JSON.parse(line).timestamp ?? "";
    const briefed: string[] = [];
    for (const payload of lines("hooks/all.jsonl").map((line) => JSON.parse(line))) {
      while (unwritten[0] && timeOf(unwritten[0]) <= payload.timestamp)
        appendTo(join(chats, name), `${unwritten.shift()}\n`);
      const here = { cwd: team.checkout, transcript_path: join(chats, basename(payload.transcript_path)) };
      const printed = await team.run("gemini", JSON.stringify({ ...payload, ...here }));
      if (!printed) continue;
      const { hook_event_name: hookEventName, prompt = payload.tool_name } = payload;
      expect(["BeforeAgent", "AfterTool"]).toContain(hookEventName);
      expect(JSON.parse(printed)).toEqual({
        hookSpecificOutput: { hookEventName, additionalContext: expect.any(String) },
      });
      if (printed.includes(BRIEF)) briefed.push(prompt.split("\n").at(-1));
    }
    // A resume, a compression in mid-turn, a resume, and one by hand.
    expect(briefed).toEqual([
      "Run the long job",
      "run_shell_command",
      "One more MARK-tui",
      "Continue MARK-after",
    ]);
    expect(await team.seat()).toMatchObject({ harness: "gemini", presence: "offline" });
  },
);
