import fc from "fast-check";
import { describe, expect, it, onTestFinished } from "vitest";
import { getGithub } from "@/lib/github/connection";
import { peekLive } from "@/lib/github/live";
import { type FailMode, startGithub, TOKEN } from "@/tests/support/github";
import { MINUTE, REPO, refs, withGithub } from "./setup";

const issues = [{ number: 1, title: "Retry uploads" }];

describe.each([
  ["with a token", TOKEN],
  ["without a token", null],
])("%s", (_, token) => {
  it("keeps the last good value and its age through each outage, and then recovers", async () => {
    const { readOne, github, clock, runtime, system } = await withGithub({ issues }, token);
    const outages: [FailMode, string, RegExp][] = [
      ["down", "down", /HTTP 503/],
      ["unreachable", "down", /could not be reached/],
      ["garbled", "down", /could not be understood/],
      ["slow", "timeout", /timed out/],
    ];
    for (const [mode, cause, message] of outages) {
      const good = await readOne(1);
      expect(good).toMatchObject({ value: { title: "Retry uploads" }, failure: null });
      expect((await getGithub(system, {})).fault).toBeNull();
      clock.advance(MINUTE);
      github.fail(mode);
      const failed = await readOne(1, mode === "slow" ? { timeoutMs: 50 } : {});
      expect(failed).toMatchObject({ ...good, failure: { cause, message: expect.stringMatching(message) } });
      expect((await peekLive(runtime, refs(1))).refs.get("acme/shop#1")).toEqual(failed);
      expect((await getGithub(system, {})).fault).toEqual(failed.failure);
      github.fail(null);
    }
    clock.advance(15 * MINUTE);
    expect((await getGithub(system, {})).fault).toBeNull();
  });

  it.each<[FailMode, number]>([
    ["rate-limited", 30],
    ["rate-limited-variant", token ? 1 : 30],
    ["secondary-limit", 2],
    ["secondary-limit-unmarked", 1],
  ])("sends nothing after %s for %i minutes", async (mode, minutes) => {
    const { readOne, github, clock, system } = await withGithub({ issues }, token);
    github.fail(mode);
    expect((await readOne(1)).failure?.cause).toBe("rate-limited");
    github.fail(null);
    clock.advance(minutes * MINUTE - 1);
    expect((await readOne(2)).failure?.message).toContain(`06:${String(minutes).padStart(2, "0")} UTC`);
    expect((await getGithub(system, {})).fault?.cause).toBe("rate-limited");
    expect(github.requests).toHaveLength(1);
    clock.advance(1);
    expect((await getGithub(system, {})).fault).toBeNull();
    expect((await readOne(1)).failure).toBeNull();
  });

  it("takes no nonsense for a fact", async () => {
    const { read, github } = await withGithub({ issues }, token);
    const junk = fc.jsonValue({ maxDepth: 2 });
    const part = fc.oneof(junk, fc.record({ issueOrPullRequest: junk, pullRequests: junk }));
    const bodies = fc.oneof(
      junk,
      fc.record({ data: fc.record({ r0: part, r1: part }), errors: fc.array(junk) }),
    );
    for (const body of fc.sample(bodies, { seed: 1, numRuns: 40 })) {
      github.fail({ reply: { status: 200, body } });
      const answer = await read({ ...refs(1), repos: [REPO] });
      for (const reading of [answer.refs.get("acme/shop#1"), answer.repos.get(REPO)]) {
        expect(reading).toMatchObject({
          value: null,
          failure: { message: expect.stringMatching(/^GitHub/) },
        });
      }
    }
  });
});

it("waits twice as long each time a limit names no end", async () => {
  const { readOne, github, clock } = await withGithub({ issues });
  github.fail("secondary-limit-unmarked");
  await readOne(1);
  clock.advance(MINUTE);
  expect((await readOne(1)).failure?.message).toContain("06:03 UTC");
});

it.each(["revoked", "two\nlines"])(
  "reports the bad token %j for the team, without repeating it",
  async (token) => {
    const { readOne, system, clock } = await withGithub({ issues }, token);
    const { failure } = await readOne(1);
    expect(failure).toMatchObject({ cause: "bad-token", remedy: expect.stringContaining("GITHUB_TOKEN") });
    expect(JSON.stringify(failure)).not.toContain("lines");
    clock.advance(120 * MINUTE);
    expect((await getGithub(system, {})).fault).toEqual(failure);
  },
);

it("holds a denied repository against its refs, not against the team", async () => {
  const { readOne, github, system } = await withGithub({ issues });
  github.fail({ deny: REPO });
  expect((await readOne(1)).failure).toMatchObject({
    cause: "denied",
    message: expect.stringContaining("SAML"),
  });
  expect((await getGithub(system, {})).fault).toBeNull();
});

it("does not repeat a token that a refusal quotes", async () => {
  const { readOne, github } = await withGithub({ issues }, "plainword");
  github.fail({ reply: { status: 403, body: { message: "Blocked plainword" } } });
  expect((await readOne(1)).failure?.message).toBe("GitHub denied access: Blocked [token]");
});

it("follows no redirect to another origin, and none for ever", async () => {
  const { readOne, github } = await withGithub({ issues });
  const elsewhere = await startGithub();
  onTestFinished(() => elsewhere.close());
  github.fail({ redirectTo: elsewhere.url });
  expect((await readOne(1)).failure?.message).toContain("another host");
  expect(elsewhere.requests).toEqual([]);
  github.fail({ redirectTo: github.url });
  expect((await readOne(1)).failure?.message).toContain("too many times");
});
