import { expect, test } from "vitest";
import { saveCheckpoint } from "@/lib/checkpoints/save";
import { takeLane } from "@/lib/lanes/claims";
import { MARKER } from "@/lib/posts/compose";
import { listPosts } from "@/lib/posts/list";
import { approvePost, discardPost, editPost } from "@/lib/posts/review";
import { surveyDraft } from "@/lib/posts/survey";
import { getWriting, setWriting } from "@/lib/posts/writing";
import { TOKEN } from "@/tests/support/github";
import { insertSeat } from "@/tests/support/rows";
import { openTestStore } from "@/tests/support/store";
import { MINUTE, REPO } from "../github/setup";
import { onIssue, SECRET_WORK } from "./setup";

test("writing is off at first, and needs a token", async () => {
  const { asRole } = await openTestStore();
  expect(await getWriting(asRole("viewer"), {})).toEqual({ enabled: false, seats: [] });
  await expect(setWriting(asRole("admin"), { enabled: true })).rejects.toThrow("needs a token");
});

test("while writing is off nothing is drafted, approved or sent, even in the middle of an attempt", async () => {
  const t = await onIssue();
  await t.approve(await t.checkpoint());
  const second = await t.checkpoint("More");
  t.github.onRequest = () => t.setEnabled(false);
  await t.send();
  t.github.onRequest = undefined;
  await surveyDraft(t.runtime);
  expect(t.github.requests.map(({ writes }) => writes)).toEqual([false]);
  expect((await t.checkpoint("Still more")).id).toBe(second.id);
  await expect(t.approve(second)).rejects.toThrow("Writing to GitHub is off");

  await t.setEnabled(true);
  await t.send();
  expect(t.bodies()).toEqual([expect.stringContaining(SECRET_WORK)]);
  const audit = await t.store.read.auditEntry.findMany({ where: { action: "github.writing.set" } });
  expect(audit.map(({ detail }) => detail).sort()).toEqual(["off", "on", "on"]);
});

test("only the text that an operator saw is sent", async () => {
  const t = await onIssue();
  const older = await t.checkpoint("First");
  const draft = await t.checkpoint();
  await t.send();
  expect(t.github.requests).toEqual([]);
  expect((await getWriting(t.operator, {})).seats).toEqual([
    { name: t.seat.name, drafts: 1, queued: 0, failing: 0 },
  ]);
  expect(draft.content!.body).toContain(
    `seat \`${t.seat.name}\` at 2026-12-25 06:00 UTC, written by the agent.`,
  );
  expect(draft.content!.body).toContain("- `src/totals.ts`");
  await expect(t.approve(older)).rejects.toThrow("A newer checkpoint has replaced");

  const seen = { id: draft.id, digest: draft.content!.digest };
  await expect(approvePost(t.asSeat(t.seat), seen)).rejects.toMatchObject({ code: "forbidden" });
  await expect(editPost(t.operator, { ...seen, text: " \u200B" })).rejects.toThrow("Write something");
  await expect(editPost(t.operator, { ...seen, text: "@a".repeat(30_000) })).rejects.toThrow("Shorten it");
  const edited = await editPost(t.operator, { ...seen, text: `\uFEFFAsk @ada\r\nabout ${TOKEN}` });
  expect(edited.content!.body).toMatch(/Edited before posting\.\n\nAsk @\u200Bada\nabout /);
  expect(edited.content!.body).not.toContain(TOKEN);
  await expect(t.approve(draft)).rejects.toThrow("changed since you saw it");
  await expect(editPost(t.operator, { ...seen, text: "Mine" })).rejects.toThrow("changed since you saw it");

  await Promise.all([t.approve(edited), t.approve(edited)]);
  const late = { id: draft.id, digest: edited.content!.digest, text: "Unseen" };
  await expect(editPost(t.operator, late)).rejects.toThrow("already approved");
  expect(await t.send()).toMatchObject({ state: "posted", approvedBy: "operator-script" });
  expect(t.bodies()).toEqual([edited.content!.body]);
  expect(t.bodies()[0]!.startsWith(MARKER)).toBe(true);
  expect(
    await t.store.read.auditEntry.count({ where: { action: "github.posts.approve", outcome: "ok" } }),
  ).toBe(1);

  const dropped = await t.approve(await t.checkpoint("Never mind"));
  t.github.onRequest = () => discardPost(t.operator, { id: dropped.id });
  expect((await t.send()).state).toBe("discarded");
  expect(t.writes()).toHaveLength(1);

  const stranger = t.asSeat(await insertSeat(t.runtime, "stranger"));
  for (const caller of [t.asRole("viewer"), stranger]) {
    const { posts } = await listPosts(caller, { name: t.seat.name });
    expect(posts.map(({ content }) => content)).toEqual([null, null, null]);
  }
  const first = await listPosts(t.operator, { name: t.seat.name, only: "settled", limit: 2 });
  const rest = await listPosts(t.operator, { name: t.seat.name, cursor: first.nextCursor! });
  expect([...first.posts, ...rest.posts].map(({ state }) => state)).toEqual([
    "discarded",
    "posted",
    "replaced",
  ]);
});

test("a draft says who can read it, and that is unknown when GitHub does not say", async () => {
  const t = await onIssue({}, { private: true });
  const surveyed = async (afterMs: number) => {
    t.clock.advance(afterMs);
    await surveyDraft(t.runtime);
    return (await t.latest()).target;
  };
  expect((await t.checkpoint()).target).toBeNull();
  expect(await surveyed(0)).toEqual({ visibility: "private", closed: false });
  t.github.fail("down");
  expect(await surveyed(MINUTE)).not.toBeNull();
  expect(await surveyed(60 * MINUTE)).toBeNull();
  t.github.fail(null);
  t.github.world.repos[REPO]!.private = false;
  t.issue.state = "closed";
  expect(await surveyed(MINUTE)).toEqual({ visibility: "public", closed: true });
  expect(t.writes()).toEqual([]);
});

test("a branch gets a draft once it has a pull request, and a seat without a session once it claims", async () => {
  const pull = { number: 30, branch: "tidy", comments: [] };
  const t = await onIssue({}, { pulls: [pull] }, "tidy");
  expect(await t.checkpoint()).toBeUndefined();
  await t.read({ refs: [], branches: [{ repo: REPO, branch: "tidy" }], repos: [] });
  await t.approve(await t.checkpoint());
  expect(await t.send()).toMatchObject({ ref: `${REPO}#30`, state: "posted" });
  expect(pull.comments).toHaveLength(1);

  const bare = await insertSeat(t.runtime, "bare", { repo: REPO });
  const lane = { projectId: bare.projectId, laneRepo: REPO, laneNumber: 12, laneBranch: null };
  await t.store.write((tx) => takeLane(tx, t.runtime, { seatId: bare.id, sessionId: null }, lane));
  await saveCheckpoint(t.asSeat(bare), {
    completedWork: "a",
    remainingTasks: "b",
    keyContext: "c",
    files: [],
  });
  expect((await listPosts(t.operator, { name: "bare" })).posts).toMatchObject([{ ref: `${REPO}#12` }]);
});
