import { describe, expect, it } from "vitest";
import { importPaths } from "@/lib/collector/import";
import { getTranscript } from "@/lib/transcripts/page";
import { allItems, importLines, sessionRow } from "../../support/record";
import { restClient } from "../../support/rest";
import { insertSeat } from "../../support/rows";
import { openTestStore } from "../../support/store";
import { appendTo, claudeSession } from "../../support/transcripts";

describe("a transcript", () => {
  it("is paged across chunks, from any place, and resumes where it ended", async () => {
    const { system, store } = await openTestStore();
    const agent = claudeSession();
    const id = agent.sessionId;
    const work = Array.from({ length: 30 }, (_, n) =>
      agent.command(`cat ${n}`, { output: "word ".repeat(6000) }),
    );
    const path = await importLines(system, agent.prompt("Read"), ...work);
    expect(await store.read.archiveChunk.count()).toBeGreaterThan(2);

    const items = await allItems(system, id, 7);
    expect(items.map(({ index }) => index)).toEqual([...Array(61).keys()]);
    expect(items[59]).toMatchObject({ kind: "tool-call", subject: "cat 29" });
    expect(items[60]).toMatchObject({ output: expect.stringContaining("20,000 more characters") });
    const last = await getTranscript(system, { id, from: -3 });
    expect(last).toMatchObject({ items: items.slice(-3), nextCursor: null, total: 61 });

    await importPaths(system, [appendTo(path, agent.reply("Read them.", 1000))]);
    const added = await getTranscript(system, { id, cursor: last.resumeCursor });
    expect(added.items).toMatchObject([{ index: 61, text: "Read them." }]);
  });

  it("is served only to those who may read its seat's text", async () => {
    const { system, runtime, tokenFor } = await openTestStore();
    const agent = claudeSession();
    await importLines(system, agent.prompt("Private"));
    const { id, seatId } = await sessionRow(system, agent.sessionId);
    const status = async (token: string | undefined, path = `/sessions/${id}/transcript`) =>
      (await restClient(runtime, token)("GET", path)).status;
    const reader = await tokenFor({ kind: "script", role: "reader" });

    expect(await status(reader)).toBe(200);
    expect(await status(await tokenFor({ kind: "seat", seatId }))).toBe(200);
    expect(await status(await tokenFor({ kind: "seat", seatId: (await insertSeat(runtime, "bo")).id }))).toBe(
      403,
    );
    expect(await status(await tokenFor({ kind: "script", role: "viewer" }))).toBe(403);
    expect(await status(undefined)).toBe(401);
    expect(await status(reader, "/sessions/none/transcript")).toBe(404);
    expect(await status(reader, `/sessions/${id}/transcript?cursor=nonsense`)).toBe(400);
  });
});
