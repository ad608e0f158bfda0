import { randomBytes } from "node:crypto";
import { expect, test } from "vitest";
import { importPaths } from "@/lib/collector/import";
import { handleRest } from "@/lib/rest/handle";
import { listSessionFilters } from "@/lib/sessions/filters";
import { listSessions } from "@/lib/sessions/list";
import { findInTranscript } from "@/lib/transcripts/find";
import { getPicture, getWholeItem } from "@/lib/transcripts/item";
import { getOutline } from "@/lib/transcripts/outline/read";
import { getTranscript } from "@/lib/transcripts/page";
import { allItems, importLines, ticking } from "../../support/record";
import { openTestStore } from "../../support/store";
import { appendTo, claudeSession, codexSession, PIXEL } from "../../support/transcripts";

test("edits come as diffs, and clipped text is found and given whole", async () => {
  const { system } = await openTestStore();
  const agent = claudeSession();
  const id = agent.sessionId;
  const long = `${"a line of the log\n".repeat(2000)}the needle`;
  const edits = [
    { old_string: "keep\nold", new_string: "keep\nnew" },
    { old_string: "gone", new_string: "" },
  ];
  await importLines(
    system,
    agent.prompt("Go"),
    agent.tool("MultiEdit", { file_path: "/a.ts", edits }, "ok"),
    agent.tool("Write", { file_path: "/b.log", content: long }, long),
  );

  const [, edit, , write, output] = await allItems(system, id);
  expect(edit).toMatchObject({ diffs: [{ path: "/a.ts", lines: [" keep", "-old", "+new", "@@", "-gone"] }] });
  expect(write).toMatchObject({ clipped: true, diffs: [{ change: "write", added: 2001 }] });
  expect(JSON.stringify([write, output])).not.toContain("needle");
  expect(await getWholeItem(system, { id, at: 4 })).toEqual({ ...output, output: long, clipped: undefined });
  expect(await findInTranscript(system, { id, q: "NEEDLE log" })).toEqual({ matches: [3, 4], total: 5 });
  expect((await findInTranscript(system, { id, q: "needle", from: 4 })).matches).toEqual([4]);
  await expect(getWholeItem(system, { id, at: 5 })).rejects.toThrow("There is no item 5");
});

test("only a raster picture is served, as what its bytes say it is", async () => {
  const { system, runtime, tokenFor } = await openTestStore();
  const agent = claudeSession();
  await importLines(system, agent.showPictures("Look", PIXEL, btoa("<svg onload='alert(1)'/>")));
  const headers = { authorization: `Bearer ${await tokenFor({ kind: "script", role: "reader" })}` };
  const fetchPicture = (n: number) =>
    handleRest(
      runtime,
      new Request(`http://127.0.0.1/api/v1/sessions/${agent.sessionId}/picture?at=0&n=${n}`, { headers }),
    );

  expect(await allItems(system, agent.sessionId)).toMatchObject([{ images: 2, pictures: ["ok", "damaged"] }]);
  const served = await fetchPicture(0);
  expect(Object.fromEntries(served.headers)).toMatchObject({
    "content-type": "image/png",
    "x-content-type-options": "nosniff",
  });
  expect(Buffer.from(await served.arrayBuffer()).toString("base64")).toBe(PIXEL);
  expect(await (await fetchPicture(1)).text()).toContain("is damaged");
  expect((await fetchPicture(2)).status).toBe(404);
});

test("Codex's picture is found in the chunk before its prompt's", async () => {
  const { system } = await openTestStore();
  const agent = codexSession();
  const large = Buffer.concat([Buffer.from(PIXEL, "base64"), randomBytes(300_000)]);
  const content = [{ type: "input_image", image_url: `data:image/png;base64,${large.toString("base64")}` }];
  const records = [
    { type: "response_item", payload: { type: "message", role: "user", content } },
    { type: "event_msg", payload: { type: "user_message", message: "Look", local_images: ["/shot.png"] } },
  ];
  await importLines(
    system,
    agent.start(),
    agent.prompt("First"),
    ...records.map((record) => `${JSON.stringify(record)}\n`),
  );
  const id = agent.sessionId;
  expect((await getTranscript(system, { id, from: 1 })).items).toMatchObject([{ pictures: ["ok"] }]);
  expect(large.equals((await getPicture(system, { id, at: 1 })).body as Uint8Array)).toBe(true);
});

test("the outline follows an append without reading the archive's start again", async () => {
  const { system, store } = await openTestStore();
  const agent = claudeSession({ now: ticking() });
  const id = agent.sessionId;
  const work = [1, 2, 3].map(() => agent.command("make", { output: "noise ".repeat(50_000) }));
  const path = await importLines(
    system,
    agent.prompt("Go"),
    ...work,
    agent.toolCall("last", "Read", {}, 30_000),
  );
  const { marks, settled } = await getOutline(system, { id });
  expect(marks).toBe("pcocococ");

  await importPaths(system, [
    appendTo(path, agent.toolResult("last", "no", true), agent.reply("Done", 40_000)),
  ]);
  await store.write((tx) =>
    tx.archiveChunk.updateMany({ where: { position: 0 }, data: { records: new Uint8Array(1) } }),
  );
  const added = { from: 8, marks: "fr", links: [7, null], tokens: [null, 40_000], durations: [1000, null] };
  const ask = () => getOutline(system, { id, from: settled });
  expect(await Promise.all([ask(), ask()])).toMatchObject([added, added]);
});

test("sessions are filtered by harness, repository, date and compactions", async () => {
  const { system } = await openTestStore();
  const claude = claudeSession({ now: ticking("2026-12-01T10:00:00Z") });
  const child = claudeSession({ sessionId: claude.sessionId, agentId: "a1b2c3d" });
  const codex = codexSession({ now: ticking(), cwd: "/shop", remoteUrl: "https://github.com/acme/shop.git" });
  await importLines(system, claude.prompt("Old"), claude.compaction(150_000));
  await importLines(system, child.prompt("Help"));
  await importLines(system, codex.start(), codex.prompt("New"));
  const titles = async (filters: object) =>
    (await listSessions(system, filters)).sessions.map(
      ({ title, subagentCount }) => `${title} ${subagentCount}`,
    );

  const { harnesses, repos } = await listSessionFilters(system, {});
  expect(harnesses).toEqual(["claude-code", "codex"]);
  expect((await Promise.all(repos.map((repo) => titles({ repo })))).flat().sort()).toEqual([
    "New 0",
    "Old 1",
  ]);
  const day = "2026-12-02T00:00:00+01:00";
  for (const filters of [{ harness: "codex" }, { repo: "Acme/Shop" }, { since: day }, { compacted: "false" }])
    expect(await titles(filters)).toEqual(["New 0"]);
  for (const filters of [{ until: day }, { compacted: true }])
    expect(await titles(filters)).toEqual(["Old 1"]);
  await expect(titles({ since: "yesterday" })).rejects.toThrow("since");
});
