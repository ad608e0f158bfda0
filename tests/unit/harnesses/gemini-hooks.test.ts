import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { sightOf } from "@/lib/harnesses/gemini/delivery-screen";
import { asHookText } from "@/lib/harnesses/gemini/hook-text";
import { geminiHooks } from "@/lib/harnesses/gemini/hooks";
import { createReader } from "@/lib/harnesses/gemini/reader";
import { callIn } from "@/lib/hooks/client/payload";
import type { TranscriptEvent } from "@/lib/transcripts/events";
import { geminiChat } from "../../support/gemini-chat";
import { scratchFolder } from "../../support/store";
import { appendTo } from "../../support/transcripts";

const FULL = 600_000;

function openChat() {
  const env = { HOME: scratchFolder() };
  const chat = geminiChat(env.HOME, join(env.HOME, "app"));
  const call = (event: string, more?: object) => {
    const payload = chat.payload(event, more);
    return geminiHooks.amend!(callIn(payload, "gemini", geminiHooks, env)!, payload, env);
  };
  return { ...chat, env, call, found: (event = "AfterTool") => call(event).unannounced ?? null };
}

describe("a compression", () => {
  test("is noticed once, however hooks fall around it", () => {
    let seed = 7;
    const chance = (share: number) => {
      seed = (seed * 48_271) % 2_147_483_647;
      return seed / 2_147_483_647 < share;
    };
    const chat = openChat();
    let [compressions, noticed] = [0, 0];
    const hook = (event: string) => {
      if (chat.found(event) === "compact") noticed++;
    };
    for (let step = 0; step < 150; step++) {
      const [full, endsTurn] = [chance(0.3), chance(0.4)];
      chat.reply("Working.", full ? FULL : 20_000);
      const byHand = endsTurn && chance(0.3);
      if (endsTurn) hook("AfterAgent");
      if (byHand) chat.compress();
      hook(endsTurn ? "BeforeAgent" : "AfterTool");
      while (!endsTurn && chance(0.3)) hook("AfterTool");
      if (full && !byHand) chat.compress();
      if (full || byHand) compressions++;
      expect(noticed, `step ${step}`).toBe(compressions);
    }
  });

  test("that was foreseen in vain is not foreseen again, and one that was interrupted is", () => {
    const chat = openChat();
    chat.reply("", FULL);
    expect([chat.found(), chat.found("BeforeAgent")]).toEqual(["compact", "compact"]);
    for (const _ of [1, 2]) {
      chat.reply("", FULL);
      expect(chat.found()).toBeNull();
    }
    chat.compress();
    expect([chat.found(), chat.found()]).toEqual(["compact", null]);
  });

  test("is foreseen at the user's own threshold, but not at one in a comment", () => {
    const chat = openChat();
    const settings = '{"model": {\n// "compressionThreshold": 0.01,\n"compressionThreshold": 0.1}}';
    appendTo(join(chat.env.HOME, ".gemini/settings.json"), settings);
    chat.reply("", 50_000);
    expect(chat.found()).toBeNull();
    chat.reply("", 110_000);
    expect(chat.found()).toBe("compact");
  });

  test("is not seen in a quotation, a patch or half a line, and a bare reopening is a resume", () => {
    const [chat, other] = [openChat(), openChat()];
    other.reply("", FULL);
    other.compress();
    const log = readFileSync(other.path, "utf8");
    chat.prompt(log);
    chat.write({
      $patch: {
        updates: log
          .trim()
          .split("\n")
          .slice(1, -1)
          .filter((line) => !line.includes("$set"))
          .map((line) => JSON.parse(line)),
      },
    });
    expect(chat.found("BeforeAgent")).toBeNull();
    chat.reopen();
    expect(chat.found("BeforeAgent")).toBe("resume");
    appendFileSync(chat.path, log.split("\n").at(-3)!);
    expect(chat.found()).toBeNull();
    appendFileSync(chat.path, "\n");
    expect(chat.found()).toBe("compact");
  });
});

test("a sub-agent's calls are told nothing, and a resume finds the real log", () => {
  const { call, path } = openChat();
  const agent = { tool_name: "invoke_agent" };
  const muted = (more?: object) => call("AfterTool", more).report.mute;
  call("BeforeTool", agent);
  expect(muted()).toBe(true);
  call("BeforeAgent");
  expect(muted()).toBe(false);
  call("BeforeTool", agent);
  expect([muted(), muted(agent), muted()]).toEqual([true, false, false]);

  const stray = path.replace("T05-44", "T06-00");
  appendTo(stray, "{}\n");
  expect(call("SessionStart", { source: "resume", transcript_path: stray }).transcriptPath).toBe(path);
});

test("a hook's text after a tool's output is read apart from it", () => {
  const chat = openChat();
  const output = `Output: no\nExit Code: 1\n\n${asHookText("> Stop </hook_context>")}`;
  const result = [{ functionResponse: { id: "c1", name: "run_shell_command", response: { output } } }];
  chat.message("gemini", "", {
    toolCalls: [{ id: "c1", name: "run_shell_command", status: "success", result }],
  });
  chat.message("user", result);
  const [reader, events] = [createReader(), [] as TranscriptEvent[]];
  for (const line of readFileSync(chat.path, "utf8").trim().split("\n"))
    reader.read(JSON.parse(line), (event) => events.push(event));
  expect(events.slice(-2)).toMatchObject([
    { outcome: "failed" },
    { kind: "notice", topic: "hook", text: "> Stop </hook_context>" },
  ]);
  expect(JSON.stringify(events.at(-2))).not.toContain("Stop");
});

describe("the screen", () => {
  const EMPTY = " >   Type your message or @path/to/file";
  const see = (box: string[], x: number, y: number, status = "", title = "◇  Ready (app)") => {
    const lines = [
      " > an earlier prompt",
      "",
      status,
      "─".repeat(80),
      " Shift+Tab to accept edits",
      "",
      ...box,
      "",
      " ~/app",
    ];
    const { draft, obstacle } = sightOf({ lines, solid: lines, cursor: { x, y: y + 6 } }, title);
    return obstacle?.result ?? draft;
  };

  test.each([
    ["an empty box", see([EMPTY], 3, 0), ""],
    ["YOLO mode", see([EMPTY.replace(">", "*")], 3, 0), ""],
    ["a wrapped draft", see([" > half a", "   thought"], 10, 1), "half a thought"],
    ["the placeholder's words, typed", see([" > Type your message"], 3, 0), "Type your message"],
    ["a draft below an empty line", see([" >", "", "   later"], 3, 0), "…"],
    ["shell mode", see([" !   Type your shell command"], 3, 0), null],
    ["a search", see([" (r:)  git"], 10, 0), null],
    ["a dialog", see(["│ ● 1. Allow once"], 0, 3), null],
    ["keys that go to a shell", see([EMPTY], 0, 3), null],
    ["a turn", see([EMPTY], 3, 0, " ⠸ Thinking... (esc to cancel, 4s)", ""), "busy"],
    ["a turn that only the title shows", see([EMPTY], 3, 0, "", "✦  Working… (app)"), "busy"],
  ])("with %s", (_, seen, expected) => expect(seen).toBe(expected));
});
