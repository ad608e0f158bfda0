import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import type { SeatView } from "@/lib/seats/views";
import { startDemo } from "../support/demo";
import { listen } from "../support/ports";
import { appendTo, claudeSession } from "../support/transcripts";
import { expect, open, test } from "./fixtures";

/** A busy machine is slow to play a dozen agents at once. */
const SOON = { intervals: [500], timeout: 80_000 };

/** A user with agents, tokens and programs of their own, each of which notes being touched. */
async function realUser() {
  const home = realpathSync(mkdtempSync(join(tmpdir(), "watchbill-real-")));
  const requests: string[] = [];
  const service = createServer((request, response) => response.end(String(requests.push(request.url!))));
  const url = await listen(service);
  // The demo's folder will lie inside this home, below its CLAUDE.md.
  for (const folder of ["bin", "tmp"]) mkdirSync(join(home, folder));
  for (const program of ["gh", "tmux", "codex", "claude", "gemini"])
    writeFileSync(join(home, "bin", program), `#!/bin/sh\n: > "${home}/ran-${program}"\n`, { mode: 0o755 });
  appendTo(join(home, "CLAUDE.md"), "A private rule.\n");
  const session = claudeSession({ cwd: join(home, "private") });
  appendTo(join(home, ".claude", session.relativePath), session.prompt("A private prompt"));
  const env = {
    ...{ HOME: home, TMPDIR: join(home, "tmp"), PATH: join(home, "bin") + delimiter + process.env.PATH },
    ...{ WATCHBILL_HOME: join(home, ".watchbill"), WATCHBILL_DATABASE_URL: `file:${home}/real.db` },
    ...{
      CLAUDE_CONFIG_DIR: join(home, ".claude"),
      CODEX_HOME: join(home, ".claude"),
      WATCHBILL_DISABLE: "1",
    },
    ...{ WATCHBILL_URL: url, GITHUB_API_URL: url, GITHUB_GRAPHQL_URL: url, GITHUB_TOKEN: "a-private-token" },
    ...{ WATCHBILL_EMBEDDINGS_URL: url, WATCHBILL_EMBEDDINGS_MODEL: "private" },
  };
  const files = () => readdirSync(home, { recursive: true }).sort();
  function remove() {
    service.close();
    rmSync(home, { recursive: true, force: true });
  }
  return { env, requests, files, remove };
}

test("the demo shows a whole team, answers its buttons, and leaves nothing behind", async ({ page }) => {
  test.slow();
  const user = await realUser();
  const before = user.files();
  const demo = await startDemo({ speed: 20, env: user.env });
  const { rest } = demo;
  const errors: string[] = [];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));

  async function carryOut(seat: string, kind: string, more: object = {}) {
    const { id } = await rest(`/seats/${seat}/actions`, { kind, ...more });
    const state = async () => (await rest(`/actions/${id}`)).state;
    await expect.poll(state, { ...SOON, message: `${kind} for ${seat}` }).toBe("done");
  }

  try {
    await test.step("its plain URL lets an admin in, and REST needs its token", async () => {
      await open(page, demo.url);
      await expect(page.getByRole("complementary", { name: "Demo" })).toContainText(
        "This team is simulated.",
      );
      expect((await (await page.request.get(`${demo.url}/api/v1/me`)).json()).role).toBe("admin");
      expect((await page.context().cookies()).map(({ name }) => name)).toEqual([
        `watchbill-${new URL(demo.url).port}.session`,
      ]);
      expect((await fetch(`${demo.url}/api/v1/seats`)).status).toBe(401);
    });

    await test.step("every harness, level, wake state and need is there, after a full week", async () => {
      const seats: SeatView[] = (await rest("/seats")).seats;
      const kinds = (of: (seat: SeatView) => string) => [...new Set(seats.map(of))].sort();
      expect(seats).toHaveLength(12);
      expect(kinds(({ harness }) => harness)).toEqual(["claude-code", "codex", "gemini", "openclaw"]);
      expect(kinds(({ health }) => health.level)).toEqual(["green", "orange", "red", "unknown", "yellow"]);
      expect(kinds(({ wake }) => wake.state)).toEqual(["armed", "failing", "off", "pending", "suppressed"]);
      const needs = async () => (await rest("/needs")).needs.map(({ kind }: { kind: string }) => kind);
      const all = ["red", "orange", "collision", "waiting", "question", "hooks", "wake", "degraded"];
      await expect.poll(needs, SOON).toEqual(expect.arrayContaining(all));
      expect((await rest("/sessions?limit=100")).sessions.length).toBeGreaterThan(30);
      await expect
        .poll(async () => JSON.stringify(await rest("/work/next")), SOON)
        .toContain("skerry/api#408");
    });

    await test.step("the live story ends in a compaction and a recovery", async () => {
      const ledger = async () => (await rest("/seats/tern")).lastLedger.text;
      await expect.poll(ledger, SOON).toContain("now that skerry/api#411 is closed");
    });

    await test.step("agents take actions and answer mail", async () => {
      await page
        .getByRole("row")
        .filter({ hasText: "osprey" })
        .getByRole("button", { name: "Recommended: Refresh" })
        .click();
      await page.getByRole("dialog").getByRole("button", { name: "Refresh", exact: true }).click();
      const handOver = async (seat: string, more: object) =>
        carryOut(seat, "delegate", { ...more, checkpoint: await rest(`/seats/${seat}/checkpoint-draft`) });
      const { messageId } = await rest("/messages", {
        to: "@kittiwake",
        subject: "Hello",
        body: "What are you on?",
      });
      await Promise.all([
        expect(page.getByRole("dialog").getByRole("status")).toContainText("Done", SOON),
        expect
          .poll(async () => JSON.stringify(await rest(`/threads/${messageId}`)), SOON)
          .toContain("I have your message."),
        carryOut("petrel", "compact"),
        carryOut("shearwater", "recover"),
        carryOut("fulmar", "checkpoint"),
        carryOut("auk", "wake"),
        handOver("skua", { to: "gannet" }),
        handOver("puffin", { mode: "subagent" }),
        handOver("eider", { mode: "fresh" }),
      ]);
      await expect.poll(async () => (await rest("/seats/petrel")).health.level, SOON).not.toBe("red");
    });

    await test.step("a status comment reaches the stand-in for GitHub", async () => {
      const latest = async () => (await rest("/seats/fulmar/github-posts")).posts[0];
      const { id, content } = await latest();
      await rest(`/github/posts/${id}/approve`, { digest: content.digest });
      await expect.poll(async () => (await latest()).state, SOON).toBe("posted");
    });

    await test.step("it knows nothing of the user's", async () => {
      const { folders } = await rest("/sources");
      expect(folders.map(({ path }: { path: string }) => path.startsWith(demo.folder))).toEqual([
        true,
        true,
        true,
        true,
      ]);
      await expect(rest("/github", { useGh: true }, "PUT")).rejects.toThrow(/gh/);
      const map = JSON.stringify(await rest("/seats/tern/loadmap"));
      expect(map).toContain("Never refund a booking that has a chargeback open.");
      expect(map).not.toContain(join(user.env.HOME, "CLAUDE.md"));
      expect((await rest("/search?q=private")).results).toEqual([]);
    });
    expect(errors).toEqual([]);

    await page.close();
    expect(await demo.stop("SIGINT")).toBe(0);
    expect(demo.output()).not.toContain('"level":');
    expect(existsSync(demo.folder)).toBe(false);
    expect(user.files()).toEqual(before);
    expect(user.requests).toEqual([]);
  } finally {
    await demo.stop();
    user.remove();
  }
});
