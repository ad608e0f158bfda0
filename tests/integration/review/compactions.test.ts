import { expect, test } from "vitest";
import { importPaths } from "@/lib/collector/import";
import { examineCompaction, listCompactions } from "@/lib/compactions/examine";
import { asLines, piEntries, put, timeAt } from "../../support/other-formats";
import { scratchFolder } from "../../support/store";
import { openWakeTeam } from "../../support/wake-team";

type Team = Awaited<ReturnType<typeof openWakeTeam>>;

/** A boundary, and the record that Claude Code keeps its summary in. */
function compaction({ lines, id }: Awaited<ReturnType<Team["agent"]>>, summary: string | null) {
  const [boundary] = lines.compaction(160_000).split("\n");
  const record = {
    type: "user",
    uuid: crypto.randomUUID(),
    sessionId: id,
    isCompactSummary: true,
    message: { role: "user", content: summary },
  };
  return `${boundary}\n${summary === null ? "" : `${JSON.stringify(record)}\n`}`;
}

async function examineAll(team: Team, id: string) {
  const { compactions } = await listCompactions(team.person, { id });
  return Promise.all(compactions.map(({ index }) => examineCompaction(team.person, { id, index })));
}

const listed = ({ dropped }: { dropped: { text: string; restored: boolean }[] }) =>
  dropped.map(({ text, restored }) => [text, restored]);

test("it lists what the summary no longer mentions, what the brief restored, and what a later compaction loses", async () => {
  const team = await openWakeTeam();
  const grid = await team.agent("grid");
  const { lines } = grid;
  await grid.write(
    lines.prompt("Never touch the billing tables. Keep the exporter backward compatible. See #412 and #977."),
    ...["src/grid/index.ts", "src/list/index.ts"].map((path) => lines.edit(`/work/grid/${path}`)),
    lines.reply("Edited both."),
  );
  team.clock.advance(60_000);
  await grid.hook("pre-compact");
  await grid.write(
    compaction(
      grid,
      "Fixed the retry loop in retry.ts and grid/index.ts for #412. The exporter has to stay backward compatible.",
    ),
  );
  const snapshot = {
    takenAt: team.runtime.now().toISOString(),
    path: "/RECENT.md",
    messages: [{ role: "user", text: "Never touch the billing tables." }],
  };
  const brief = await grid.hook("start", { source: "compact", snapshot });
  team.clock.advance(60_000);
  await grid.write(
    lines.reply("Going on.", 30_000),
    compaction(grid, "Nothing much happened."),
    lines.reply("Hm."),
    compaction(grid, null),
  );

  const [first, second, third] = await examineAll(team, grid.id);
  expect(first).toMatchObject({
    ...{ number: 1, previous: null, next: second!.index, tokensBefore: 160_000, tokensAfter: 30_000 },
    before: { prompts: 2, toolCalls: 3 },
    summary: { state: "present" },
    keptLatest: false,
    brief: { text: brief, inTranscript: false },
    refs: { total: 2, summarised: 1 },
  });
  expect(listed(first!.instructions)).toEqual([["Never touch the billing tables.", true]]);
  expect(first!.files.dropped.map(({ text }) => text)).toEqual(["src/list/index.ts"]);
  expect(first!.refs.dropped.map(({ text }) => text)).toEqual(["#977"]);

  expect(second!.brief).toBeNull();
  expect(second!.instructions.dropped).toContainEqual(
    expect.objectContaining({ text: "Keep the exporter backward compatible.", carried: true }),
  );
  expect(third).toMatchObject({ summary: { state: "absent", text: null }, instructions: { total: 0 } });
  await expect(examineCompaction(team.person, { id: grid.id, index: 0 })).rejects.toThrow("no compaction");
});

test("it says when the harness also keeps its latest messages", async () => {
  const team = await openWakeTeam();
  const boundary = { type: "compaction", id: "c", timestamp: timeAt(9), summary: "Work went on." };
  const path = `${scratchFolder()}/pi.jsonl`;
  put(path, asLines([...piEntries(["Rename the grid"]), boundary]));
  await importPaths({ ...team.system, ...team.runtime }, [path]);
  expect(await examineAll(team, "p1")).toMatchObject([{ keptLatest: true }]);
});
