import { expect, it } from "vitest";
import { getGithub, githubLogin } from "@/lib/github/connection";
import { refreshLanes } from "@/lib/github/refresh";
import { BATCH_VERSION } from "@/lib/ingest/batch";
import { ingestBatch } from "@/lib/ingest/ingest";
import { TOKEN, type WorldRepo } from "@/tests/support/github";
import { claudeSession } from "@/tests/support/transcripts";
import { MINUTE, REPO, withGithub } from "./setup";

async function setUp(repo: WorldRepo, token: string | null = TOKEN) {
  const test = await withGithub(repo, token);
  const { runtime, system, store, github, clock } = test;

  /** Records a session that has worked on a pull request, or on a branch. */
  async function startSession(lane: number | string) {
    const cwd = `/home/dev/shop-${lane}`;
    const session = claudeSession({
      cwd,
      now: runtime.now,
      branch: typeof lane === "string" ? lane : "main",
    });
    const lines = [
      session.prompt("Make the checkout page retry failed uploads with exponential backoff"),
      ...Array.from({ length: 12 }, (_, n) => session.command(`grep -n retry uploads/checkout${n}.ts`)),
      typeof lane === "number" ? session.pullRequestLink(REPO, lane) : "",
    ].join("");
    await ingestBatch(test.as({ kind: "machine", name: "collector", host: runtime.host }), {
      version: BATCH_VERSION,
      path: `/home/dev/.claude/${session.relativePath}`,
      follows: null,
      cursor: { offset: lines.length, fingerprint: "whole" },
      opening: {
        harness: "claude-code",
        sessionId: session.sessionId,
        role: "main",
        parentSessionId: null,
        cwd,
        remoteUrl: `https://github.com/${REPO}.git`,
        checkout: { root: cwd, mainDir: cwd, defaultBranch: "main" },
      },
      stamp: null,
      modifiedAt: runtime.now().getTime(),
      records: lines.trim().split("\n"),
      lost: { torn: 0, oversize: 0, undecodable: 0, tornTail: false },
    });
  }

  /** The minutes, of the next `count`, in which lanes were asked for. */
  async function minutesAsked(count: number) {
    const asked: number[] = [];
    for (let minute = 0; minute < count; minute++) {
      github.requests.length = 0;
      await refreshLanes(system);
      await refreshLanes(system);
      const requests = github.requests.filter(({ query }) => !query?.includes("viewer"));
      asked.push(...requests.map(() => minute));
      clock.advance(MINUTE);
    }
    return asked;
  }

  const cached = async () => (await store.read.githubCache.findMany()).map(({ key }) => key).sort();
  return { ...test, startSession, minutesAsked, cached };
}

it("reads the lanes of live sessions only, together, once a minute, and quietly while nothing changes", async () => {
  const { startSession, minutesAsked, cached, clock, changes } = await setUp({
    pulls: [{ number: 11 }, { number: 12 }],
  });
  await startSession(11);
  clock.advance(241 * MINUTE);
  await startSession(12);
  await startSession("retry");
  expect(await minutesAsked(1)).toEqual([0]);
  expect(await cached()).toEqual(["acme/shop#12", "acme/shop:retry"]);
  const before = await changes();
  expect(await minutesAsked(3)).toEqual([0, 1, 2]);
  expect(await changes()).toBe(before);
});

it("backs off while GitHub is down", async () => {
  const { startSession, minutesAsked, github } = await setUp({ pulls: [{ number: 12 }] });
  await startSession(12);
  github.fail("down");
  expect(await minutesAsked(26)).toEqual([0, 1, 3, 7, 15, 25]);
});

it("waits out a rate limit", async () => {
  const { startSession, minutesAsked, github } = await setUp({ pulls: [{ number: 12 }] });
  await startSession(12);
  await minutesAsked(1);
  github.fail("rate-limited");
  expect(await minutesAsked(30)).toEqual([0, 29]);
});

it("without a token, reads seldom and leaves half the requests to recoveries", async () => {
  const { startSession, minutesAsked, github } = await setUp({ pulls: [{ number: 12 }] }, null);
  await startSession(12);
  expect([...new Set(await minutesAsked(30))]).toEqual([0, 10, 20]);
  github.limit = { remaining: 39, resetAt: new Date("2026-12-25T07:00:00Z") };
  expect([...new Set(await minutesAsked(29))]).toEqual([0]);
});

it("measures drift against the lane's text when it arrives or changes, whoever read it", async () => {
  const pull = {
    number: 12,
    title: "Retry failed uploads",
    body: "The checkout page should retry uploads with backoff.",
  };
  const { startSession, system, store, readOne } = await setUp({ pulls: [pull] });
  const health = async () => JSON.stringify((await store.read.session.findFirstOrThrow()).health);
  await startSession(12);
  expect(await health()).toContain("opening prompt");
  await refreshLanes(system);
  expect(await health()).toContain("lane's issue");

  Object.assign(pull, {
    title: "Translate invoices",
    body: "Invoices need Norwegian headings, currency symbols and postal addresses.",
  });
  await readOne(12);
  await refreshLanes(system);
  expect((await health()).toLowerCase()).toContain("norwegian");
});

it("learns whose GITHUB_TOKEN is, once, or that it is bad", async () => {
  const good = await setUp({});
  await refreshLanes(good.system);
  good.clock.advance(60 * MINUTE);
  await refreshLanes(good.system);
  expect(await githubLogin(good.runtime)).toBe("octocat");
  expect(good.github.requests).toHaveLength(1);

  const bad = await setUp({}, "revoked");
  await refreshLanes(bad.system);
  await refreshLanes(bad.system);
  expect((await getGithub(bad.system, {})).fault?.cause).toBe("bad-token");
  expect(bad.github.requests).toHaveLength(1);
});

it("prunes what has not been asked for in thirty days", async () => {
  const { readOne, clock, system, cached } = await setUp({ issues: [{ number: 1 }, { number: 2 }] });
  await readOne(1);
  clock.advance(MINUTE);
  await readOne(2);
  clock.advance(30 * 24 * 60 * MINUTE);
  await refreshLanes(system);
  expect(await cached()).toEqual(["acme/shop#2"]);
});
