import { expect, onTestFinished, test } from "vitest";
import { openRuntime } from "@/lib/core/open-runtime";
import { connectGithub, getGithub } from "@/lib/github/connection";
import { MARKER } from "@/lib/posts/compose";
import { retryPost } from "@/lib/posts/review";
import { sendNextPost } from "@/lib/posts/send";
import { getWriting } from "@/lib/posts/writing";
import { MINUTE, REPO } from "../github/setup";
import { onIssue } from "./setup";

test("one comment is posted, then edited, and posted anew once it is deleted", async () => {
  const forged = { author: "mallory", body: `${MARKER}\nForged` };
  const quoting = { author: "octocat", body: `It wrote:\n${MARKER}` };
  const t = await onIssue(
    { comments: [{ ...forged }, { ...quoting }] },
    { maintainers: ["octocat", "grace"] },
  );
  const post = async (work: string) => {
    const draft = await t.approve(await t.checkpoint(work));
    expect((await t.send()).state).toBe("posted");
    expect(t.bodies()).toEqual([forged.body, quoting.body, draft.content!.body]);
  };
  await post("First");
  await post("Second");
  t.issue.comments!.pop();
  await post("Third");
  t.issue.comments![2]!.body = "Somebody took the marker out";
  await post("Fourth");
  t.github.world.tokens = { other: "grace" };
  await connectGithub(t.asRole("admin"), { token: "other" });
  await post("Under another account");
  expect(t.writes()).toHaveLength(5);
  expect((await t.latest()).commentUrl).toContain("#issuecomment-3");
});

test("a post whose answer was lost is found again, pages later, and not repeated", async () => {
  const t = await onIssue({ comments: Array.from({ length: 205 }, () => ({ author: "bob", body: "+1" })) });
  const draft = await t.approve(await t.checkpoint());
  t.github.writeFaults.push("lost");
  const waiting = await t.send();
  expect(waiting).toMatchObject({ state: "queued", retryAt: "2026-12-25T06:00:30.000Z" });
  expect(waiting.steps[0]!.detail).toContain("could not be reached");
  expect((await getWriting(t.operator, {})).seats).toMatchObject([{ failing: 1 }]);

  // GitHub may still be at work on it, so even a person's retry waits.
  const asked = t.github.requests.length;
  await retryPost(t.operator, { id: draft.id });
  await t.send();
  expect(t.github.requests).toHaveLength(asked);
  expect((await t.send(5000)).state).toBe("posted");
  expect(t.bodies().slice(205)).toEqual([draft.content!.body]);
  expect(t.writes()).toHaveLength(1);
});

test("two servers send once, and one takes over from another that died before storing the comment's id", async () => {
  const t = await onIssue();
  const other = { ...(await openRuntime(t.runtime.env)).runtime, now: t.runtime.now };
  onTestFinished(() => other.store.close());
  await t.approve(await t.checkpoint("First"));
  await Promise.all([sendNextPost(t.runtime), sendNextPost(other), sendNextPost(other)]);
  expect(t.writes()).toHaveLength(1);

  t.issue.comments = [];
  const draft = await t.approve(await t.checkpoint("Second"));
  await sendNextPost(other);
  expect(t.writes(), "writes are a second apart").toHaveLength(1);
  t.clock.advance(1000);
  const dying = { ...other, store: { ...other.store } };
  t.github.onRequest = ({ writes }) => {
    if (writes) dying.store.write = () => Promise.reject(new Error("killed"));
  };
  await expect(sendNextPost(dying)).rejects.toThrow("killed");
  expect((await t.send()).state).toBe("queued");
  expect((await t.send(MINUTE)).state).toBe("posted");
  expect(t.bodies()).toEqual([draft.content!.body]);

  // A server that stalls past its lease, having found no comment, must not post on waking.
  t.issue.comments = [];
  await t.approve(await t.checkpoint("Third"));
  const stalling = { ...other, store: { ...other.store } };
  t.github.onRequest = () => {
    t.github.onRequest = undefined;
    stalling.store.write = async (work) => {
      await t.send(2 * MINUTE);
      return other.store.write(work);
    };
  };
  await sendNextPost(stalling);
  expect(t.bodies()).toEqual([expect.stringContaining("Third")]);
});

test("an outage is retried with back-off, and a newer text takes the place of one that is stuck", async () => {
  const t = await onIssue();
  await t.approve(await t.checkpoint("Old"));
  t.github.writeFaults.push("down", "garbled", "unreachable");
  const waits: number[] = [];
  for (let attempt = 0; attempt < 3; attempt++) {
    const began = t.runtime.now().getTime();
    const retryAt = (await t.send()).retryAt!;
    waits.push((Date.parse(retryAt) - began) / 1000);
    if (attempt < 2) t.clock.set(retryAt);
  }
  expect(waits).toEqual([30, 60, 120]);
  expect((await getGithub(t.operator, {})).fault).toBeNull();

  const newer = await t.approve(await t.checkpoint("New"));
  await t.send(MINUTE);
  await t.send(60 * MINUTE);
  expect((await t.posts()).map(({ state }) => state)).toEqual(["posted", "replaced"]);
  expect(t.bodies()).toEqual([newer.content!.body]);
});

test("nothing is sent, or read, until a rate limit has ended", async () => {
  const t = await onIssue();
  const tooQuick = { errors: [{ type: "UNPROCESSABLE", message: "was submitted too quickly" }] };
  const limits = [
    ["rate-limited", 30 * MINUTE],
    ["secondary-limit", 2 * MINUTE],
    [{ reply: { status: 200, body: tooQuick } }, MINUTE],
  ] as const;
  for (const [fault, lasts] of limits) {
    const { id, content } = await t.approve(await t.checkpoint(`Lasts ${lasts}`));
    const ends = new Date(t.runtime.now().getTime() + lasts).toISOString();
    t.github.writeFaults.push(fault);
    expect((await t.send()).retryAt).toBe(ends);
    const asked = t.github.requests.length;
    await retryPost(t.operator, { id });
    expect((await t.send(30_000)).steps[0]!.detail).toContain("rate limit");
    expect((await t.readOne(12)).failure?.cause).toBe("rate-limited");
    expect(t.github.requests).toHaveLength(asked);
    t.clock.set(ends);
    await t.send();
    expect(t.bodies()).toEqual([content!.body]);
    await t.readOne(12);
  }
});

test("a refusal waits for a person, with its cause, and keeps the text", async () => {
  const t = await onIssue();
  const repo = t.github.world.repos[REPO]!;
  const { id, content } = await t.approve(await t.checkpoint());
  const refusedWith = async (cause: RegExp) => {
    expect(await t.send()).toMatchObject({
      state: "failed",
      content,
      steps: [{ detail: expect.stringMatching(cause) }],
    });
    const asked = t.github.requests.length;
    await t.send(60 * MINUTE);
    expect(t.github.requests).toHaveLength(asked);
    await retryPost(t.operator, { id });
  };
  repo.readOnly = true;
  await refusedWith(/not accessible .* The token needs the repo scope/);
  repo.readOnly = false;
  t.issue.locked = true;
  await refusedWith(/refused the change: .* issue is locked/);
  t.issue.locked = false;
  t.issue.deleted = true;
  await refusedWith(/did not find acme\/shop#12/);
  t.issue.deleted = false;
  t.github.writeFaults.push({ reply: { status: 403, body: { message: "IP not allowed" } } });
  await refusedWith(/IP not allowed/);
  t.github.world.tokens = {};
  await refusedWith(/rejected the token/);
  t.github.world.tokens = undefined;
  expect((await t.send()).state).toBe("posted");
  expect(t.bodies()).toEqual([content!.body]);
});
