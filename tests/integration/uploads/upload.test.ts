import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { createCheckoutReporter } from "@/lib/collector/checkouts";
import { localMachine } from "@/lib/link/local";
import { handleRest } from "@/lib/rest/handle";
import { MAX_UPLOAD_BYTES } from "@/lib/uploads/views";
import { SECRET } from "../../support/mcp-team";
import { memoryRow } from "../../support/neo";
import { asLines } from "../../support/other-formats";
import { importLines, turnsOf } from "../../support/record";
import { openTestStore } from "../../support/store";
import { claudeSession } from "../../support/transcripts";

async function openUploads() {
  const opened = await openTestStore();
  const authorization = `Bearer ${await opened.tokenFor({ kind: "script", role: "admin" })}`;
  async function upload(body: BodyInit, name = "chat.jsonl", headers = {}) {
    const init = { method: "POST", body, headers: { authorization, ...headers }, duplex: "half" };
    const url = `http://127.0.0.1/api/v1/uploads?name=${encodeURIComponent(name)}`;
    const response = await handleRest(opened.runtime, new Request(url, init));
    return { status: response.status, ...(await response.json()) };
  }
  return { ...opened, upload, spooled: () => readdirSync(join(opened.runtime.home, "uploads")) };
}

test("an upload is redacted, audited and gone from the disk, and its folder is never looked at", async () => {
  const { upload, system, store, spooled, runtime } = await openUploads();
  const agent = claudeSession({ cwd: process.cwd() });
  const first = agent.prompt(`Use ${SECRET}`);
  const { sessions } = await upload(first, "../../escape.jsonl");
  expect(sessions).toMatchObject([{ added: 1, refused: false }]);
  expect((await upload(first)).sessions).toMatchObject([{ id: sessions[0].id, added: 0 }]);
  expect((await upload(gzipSync(first + agent.prompt("More")))).sessions).toMatchObject([{ added: 1 }]);

  expect((await turnsOf(system)).map(({ prompt }) => prompt)).toEqual(["Use [REDACTED]", "More"]);
  expect(spooled()).toEqual([]);
  expect(
    await store.read.auditEntry.count({
      where: { action: "uploads.session", detail: { contains: sessions[0].id } },
    }),
  ).toBe(2);
  await createCheckoutReporter(localMachine(runtime))();
  expect(await store.read.checkout.count()).toBe(0);
  expect(await store.read.archive.findMany()).toMatchObject([{ defaultBranch: null }]);
});

test("an upload adds nothing to a working seat or to its sessions", async () => {
  const { upload, system, store } = await openUploads();
  const agent = claudeSession();
  const own = agent.prompt("My words");
  await importLines(system, own);
  const { id, seatId } = await store.read.session.findFirstOrThrow();

  expect((await upload(own + agent.prompt("Planted words"))).sessions).toMatchObject([
    { id, added: 0, refused: true },
  ]);
  await upload(claudeSession().prompt("Same folder"));
  expect(await store.read.memory.findMany({ where: { seatId } })).toMatchObject([{ prompt: "My words" }]);
  expect(await store.read.memory.count()).toBe(2);
});

test("each format that import reads is taken, and anything else gets its reason", async () => {
  const { upload, spooled, store } = await openUploads();
  const files = [
    "codex/headless.jsonl.zst",
    "gemini/log.jsonl",
    "nanoclaw/archive.md",
    "openclaw/session.jsonl",
    "pi/session.jsonl",
  ];
  for (const file of files) {
    const { sessions } = await upload(readFileSync(join("tests/fixtures/transcripts", file)));
    expect(sessions[0]?.added, file).toBeGreaterThan(0);
  }
  expect(await upload(asLines([memoryRow("m1", "opus", "One.")]))).toMatchObject({
    backup: { added: { memories: 1 } },
  });
  expect(await upload("Dear diary\n")).toMatchObject({
    sessions: [],
    skipped: expect.stringContaining("not a transcript"),
  });
  expect([spooled(), await store.read.neoFile.count()]).toEqual([[], 0]);
});

test("a file that is too large is refused unread, and one that breaks off leaves nothing", async () => {
  const { upload, spooled, store } = await openUploads();
  const never = new ReadableStream();
  expect(await upload(never, "big", { "content-length": String(MAX_UPLOAD_BYTES + 1) })).toMatchObject({
    status: 413,
  });
  const broken = new ReadableStream({
    start: (stream) => stream.enqueue(Buffer.from(claudeSession().prompt("Half"))),
    pull: (stream) => stream.error(new Error("aborted")),
  });
  expect((await upload(broken)).error.message).toContain("did not arrive whole");
  expect([spooled(), await store.read.session.count()]).toEqual([[], 0]);
});
