import { expect, it, vi } from "vitest";
import { log } from "@/lib/core/log";
import { peekLive, readLive } from "@/lib/github/live";
import { TOKEN } from "@/tests/support/github";
import { refs, withGithub } from "./setup";

const issues = [{ number: 1 }, { number: 2 }];

it("peeks without a request, and leaves out what was never read", async () => {
  const { read, runtime, github } = await withGithub({ issues });
  const answer = await read(refs(1));
  const thousands = Array.from({ length: 2500 }, (_, n) => n + 1);
  expect(await peekLive(runtime, refs(...thousands))).toEqual(answer);
  expect(github.requests).toHaveLength(1);
});

it("answers from the cache until the value is too old, but retries a failure at once", async () => {
  const { readOne, github, clock } = await withGithub({ issues });
  const options = { maxAgeMs: 10_000 };
  await readOne(1, options);
  clock.advance(9999);
  expect((await readOne(1, options)).readAt).toBe("2026-12-25T06:00:00.000Z");
  clock.advance(1);
  github.fail("down");
  expect((await readOne(1, options)).failure?.cause).toBe("down");
  github.fail(null);
  expect(await readOne(1, options)).toMatchObject({ readAt: "2026-12-25T06:00:10.000Z", failure: null });
});

it("shares one request among concurrent reads", async () => {
  const { read, github } = await withGithub({ issues });
  // Reads overlap only if the first is still under way when the last has its database connection.
  github.delayMs = 2000;
  const answers = await Promise.all(Array.from({ length: 5 }, () => read(refs(1, 2), { maxAgeMs: 10_000 })));
  expect(answers.map((answer) => answer.refs.get("acme/shop#2")?.value?.state)).toEqual(
    Array(5).fill("open"),
  );
  expect(github.requests).toHaveLength(1);
});

it("keeps its own deadline when it joins a more patient read", async () => {
  const { readOne, github } = await withGithub({ issues });
  github.fail("slow");
  const patient = readOne(1);
  await vi.waitFor(() => expect(github.requests).toHaveLength(1), { timeout: 20_000 });
  expect((await readOne(1, { timeoutMs: 20 })).failure?.cause).toBe("timeout");
  expect(github.requests).toHaveLength(1);
  await github.close();
  expect((await patient).failure?.cause).toBe("down");
});

it("records a change only when something changed", async () => {
  const issue = { number: 1, title: "Before" };
  const { readOne, clock, changes } = await withGithub({ issues: [issue] });
  await readOne(1);
  clock.advance(1000);
  await readOne(1);
  expect(await changes()).toBe(1);
  issue.title = "After";
  await readOne(1);
  expect(await changes()).toBe(2);
});

it("forgets failures and pauses when GITHUB_TOKEN changes", async () => {
  const { read, runtime, github } = await withGithub({ private: true, issues }, null);
  await read(refs(1, 2));
  github.fail("rate-limited");
  await read(refs(3));
  github.fail(null);
  const restarted = { ...runtime, env: { ...runtime.env, GITHUB_TOKEN: TOKEN } };
  expect((await readLive(restarted, refs(1))).refs.get("acme/shop#1")?.value?.state).toBe("open");
  expect([...(await peekLive(restarted, refs(1, 2, 3))).refs.keys()]).toEqual(["acme/shop#1"]);
});

it("answers for every key when the store cannot be written", async () => {
  const { runtime, store } = await withGithub({ issues });
  const logged = vi.spyOn(log, "error").mockImplementation(() => {});
  const full = {
    ...runtime,
    store: { ...store, write: () => Promise.reject(new Error("The disk is full.")) },
  };
  expect((await readLive(full, refs(1))).refs.get("acme/shop#1")?.failure?.remedy).toContain("log");
  expect(logged).toHaveBeenCalledOnce();
});
