import { join } from "node:path";
import { appendTo, claudeSession } from "../support/transcripts";
import { expect, test } from "./fixtures";

test("seat add, import, status and recover work together, and explain their failures", async ({ server }) => {
  const run = async (...args: string[]) => {
    const { code, stdout, stderr } = await server.cli(args);
    expect(code, stderr).toBe(0);
    return stdout;
  };
  const refusal = async (...args: string[]) => {
    const { code, stdout, stderr } = await server.cli(args);
    expect([code, stdout]).toEqual([1, ""]);
    return stderr;
  };
  const session = claudeSession({ cwd: server.home });
  const file = appendTo(
    join(server.home, "work.jsonl"),
    session.prompt("Mend the parser"),
    session.reply("Mended.", 150_000),
  );

  expect(await run("status")).toContain("No seats yet");
  expect(
    JSON.parse(await run("seat", "add", "Ada", "--harness", "claude-code", "--dir", ".", "--json")),
  ).toMatchObject({ name: "ada", token: expect.any(String) });
  await run("import", file);
  expect(await run("status")).toMatch(
    /ada +claude-code +idle +yellow +90% +0 +none +off +none +Context is yellow/,
  );
  expect(await run("recover", "ada")).toMatch(/mailbox[\s\S]*lane-state/);
  expect(JSON.parse(await run("recover", "ada", "--json"))).toMatchObject({
    brief: expect.stringContaining("Mend the parser"),
    action: { state: "queued" },
  });

  expect(await refusal("recover", "")).toContain("Name a seat");
  expect(await refusal("recover", "nobody")).toContain('no seat "nobody"');
  expect(await refusal("seat", "add", "ada", "--harness", "codex")).toContain("already a seat");
  expect(await refusal("seat", "add", "bob", "--harness", "codex", "--dir", "missing")).toContain(
    "is not a folder",
  );
  await server.signal("SIGTERM");
  expect(await refusal("status")).toContain("watchbill serve");

  for (const command of ["serve", "health", "import", "seat add", "token create", "status", "recover"]) {
    expect(await run(...command.split(" "), "--help")).toContain(`Usage: watchbill ${command}`);
  }
});
