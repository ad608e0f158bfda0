import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { keepingConversations, writeConversations } from "@/lib/export/conversation-files";
import { conversationsFolder } from "@/lib/export/conversations";
import { localMachine } from "@/lib/link/local";
import { handleRest } from "@/lib/rest/handle";
import { updateSeat } from "@/lib/seats/update";
import { onDuty } from "../../support/duty";
import { openWakeTeam } from "../../support/wake-team";

const LONG = `START ${"lorem ipsum ".repeat(30_000)}END`;
const KEY = `ghp_${"a1B2".repeat(9)}`;

test("a session is exported whole and redacted, as Markdown or as its records", async () => {
  const team = await openWakeTeam();
  const grid = await team.agent("grid");
  const records = [
    grid.lines.prompt(`Use ${KEY}`),
    grid.lines.command("cat log", { output: LONG }),
    grid.lines.reply("Çà va, 完成"),
  ];
  await grid.write(...records);
  const headers = { authorization: `Bearer ${await team.tokenFor({ kind: "script", role: "reader" })}` };
  const get = (path: string) =>
    handleRest(team.runtime, new Request(`http://127.0.0.1/api/v1/sessions/${path}`, { headers }));

  const markdown = await get("grid/export");
  expect(markdown.headers.get("content-disposition")).toMatch(
    /^attachment; filename="grid-2026-12-25-[\w-]+\.md"/,
  );
  const text = await markdown.text();
  expect(text).toMatch(
    /^# Fix the retry loop\n.*## User.*> Use \[REDACTED\].*### Tool: Bash.*> Çà va, 完成/s,
  );
  expect(text).toContain(LONG);

  const jsonl = await (await get(`${grid.id}/export?format=jsonl`)).text();
  expect(jsonl.endsWith(records.join("").replace(KEY, "[REDACTED]"))).toBe(true);
  expect((await get("grid/export?format=pdf")).status).toBe(400);
});

test("a seat's conversations folder gets one file before each compaction, with nothing cut, repeated or overwritten", async () => {
  const team = await openWakeTeam();
  const [grid, shop] = [await team.agent("grid"), await team.agent("shop")];
  await updateSeat(team.person, { name: "grid", conversations: true });
  const folder = conversationsFolder(team.runtime, "grid");
  const files = () =>
    readdirSync(folder)
      .sort()
      .map((name) => readFileSync(join(folder, name), "utf8"));

  const stopping = new AbortController();
  const collector = onDuty(team.runtime, keepingConversations, stopping.signal);
  await grid.write(grid.lines.prompt("FIRST"), grid.lines.reply(LONG));
  await grid.hook("pre-compact");
  await expect.poll(files).toHaveLength(1);
  stopping.abort();
  await collector;
  const [first] = files();
  expect(first).toContain(LONG);

  // No hook announces this one.
  await grid.write(
    grid.lines.compaction(150_000),
    grid.lines.prompt("SECOND"),
    grid.lines.compaction(150_000),
    grid.lines.prompt("THIRD"),
  );
  await shop.write(shop.lines.compaction(150_000));
  await writeConversations(localMachine(team.runtime));
  await writeConversations(localMachine(team.runtime));
  expect(files()).toEqual([first, expect.stringContaining("SECOND")]);
  expect(files()[1]).not.toMatch(/FIRST|THIRD/);
  expect(statSync(join(folder, readdirSync(folder)[0]!)).mode & 0o777).toBe(0o600);
  expect(readdirSync(join(team.runtime.home, "seats"))).toEqual(["grid"]);
});
