import { expect, it, onTestFinished, vi } from "vitest";
import { runHealth } from "@/cli/health";
import { scratchFile } from "@/tests/support/formats";
import { claudeSession } from "@/tests/support/transcripts";

async function run(options: Parameters<typeof runHealth>[1]) {
  const session = claudeSession();
  const failing = () =>
    session.command("make\u001b[2J", { failed: true, output: "no rule", tokens: 160_000 });
  const path = scratchFile(
    [session.prompt("Build it"), '{"torn\n{"type":"new"}\n', failing(), failing(), failing()].join(""),
  );
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  onTestFinished(() => log.mockRestore());
  await runHealth(path, options);
  return String(log.mock.calls[0]?.[0]);
}

it("prints the report, with evidence and unusable lines", async () => {
  const report = await run({});
  expect(report).toMatch(/^## Context Health Check\n\n\*\*Level:\*\* RED /);
  for (const part of [
    "- Conversation depth: 1 / 30",
    "96% of the limit",
    "(assumed)",
    ": no rule",
    "**Recommendation:** CHECKPOINT",
    "1 torn, 1 unknown",
  ]) {
    expect(report).toContain(part);
  }
  expect(report).not.toContain("\u001b");
});

it("prints JSON, against a given limit", async () => {
  expect(JSON.parse(await run({ json: true, limit: "900000" }))).toMatchObject({
    harness: "claude-code",
    level: "yellow",
    countedLevel: "green",
    recommendation: "refresh",
    indicators: { repeatedErrors: { state: "triggered", value: 3, threshold: 3 } },
    stats: { humanTurns: 1, toolCalls: 3, toolFailures: 3, compactions: 0, lastContextTokens: 160_000 },
    problems: { torn: 1, unknown: 1 },
  });
});

it("refuses a limit that is no number", async () => {
  await expect(run({ limit: "167k" })).rejects.toThrow(/whole number of tokens/);
});
