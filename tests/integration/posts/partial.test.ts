import { expect, test } from "vitest";
import { retryPost } from "@/lib/posts/review";
import { MINUTE } from "../github/setup";
import { board, CHECKOUT, onIssue, progressOf } from "./setup";

test("at red the issue is marked PARTIAL and goes back to Ready, until work on it resumes", async () => {
  const projects = [
    board("Sprint"),
    board("Roadmap", { options: ["ready", "In progress"] }),
    board("Reviews", { options: ["Ready for review", "In progress"] }),
    board("Bare", { options: undefined, status: undefined }),
    board("Last year", { closed: true }),
    board("Attic", { archived: true }),
  ];
  const t = await onIssue({ projects, labels: ["bug"] });
  const draft = await t.turnRed();
  expect(draft.content!.body).toMatch(/### Status: PARTIAL.*drawn from the record.*`src\/totals\.ts`/s);
  expect(draft.content!.body).not.toContain(CHECKOUT);
  await t.approve(draft);
  const times: number[] = [];
  t.github.onRequest = ({ writes }) => writes && times.push(t.runtime.now().getTime());
  const posted = await t.send();
  expect(progressOf(posted)).toEqual(["comment done", "label done", "project done"]);
  expect(posted.steps[2]!.detail).toContain("“Reviews” has no Status named Ready. “Bare” has no Status");
  expect(t.issue.labels).toEqual(["bug", "PARTIAL"]);
  const still = "In progress";
  expect(projects.map(({ status }) => status)).toEqual(["🔖 Ready", "ready", still, undefined, still, still]);
  expect(times.map((time) => time - times[0]!)).toEqual([0, 1000, 2000, 3000]);

  await t.record(t.agent.compaction(160_000), t.agent.command("make"), t.agent.reply("Fixed.", 30_000));
  await t.approve(await t.checkpoint());
  expect(progressOf(await t.send())).toEqual(["comment done", "unlabel done"]);
  expect(t.issue.labels).toEqual(["bug"]);
  expect(t.bodies()).toEqual([expect.not.stringContaining("PARTIAL")]);
  expect(progressOf(await t.checkpoint("More"))).toEqual(["comment pending"]);
});

test("a step that fails is reported alone, and a retry repeats nothing that was done", async () => {
  const projects = [board("Theirs", { access: "read" }), board("Ours"), board("Secret", { access: "none" })];
  const t = await onIssue({ projects, locked: true });
  const { id } = await t.approve(await t.turnRed());
  const retried = async () => {
    await retryPost(t.operator, { id });
    return t.send();
  };
  expect(progressOf(await t.send())).toEqual(["comment failed", "label pending", "project pending"]);

  t.issue.locked = false;
  t.github.world.noProjectScope = true;
  t.github.writeFaults.push(null, { reply: { status: 422, body: { message: "Validation Failed" } } });
  const scopeless = await retried();
  expect(progressOf(scopeless)).toEqual(["comment done", "label failed", "project failed"]);
  expect(scopeless.steps[1]!.detail).toContain("refused the change: Validation Failed");
  expect(scopeless.steps[2]!.detail).toContain("The token needs the project scope");

  t.github.world.noProjectScope = false;
  t.github.writeFaults.push({ reply: { status: 404, body: { message: "Not Found" } } });
  const { steps } = await retried();
  expect(steps[1]!.detail).toContain("an account that may set labels");
  expect(steps[2]!.detail).toMatch(/^“Theirs”: GitHub denied.*Moved to Ready in “Ours”\. GitHub denied/);

  projects[1]!.status = "In progress";
  for (const project of projects) project.access = "write";
  const written = t.writes().length;
  t.github.writeFaults.push("lost", "lost");
  await retried();
  await t.send(MINUTE);
  expect((await t.send(MINUTE)).state).toBe("posted");
  expect(projects.map(({ status }) => status)).toEqual(["🔖 Ready", "In progress", "🔖 Ready"]);
  expect(t.writes().length - written).toBe(3);
  expect(t.bodies()).toHaveLength(1);
});

test("having no project is no failure, and a closed issue gets only the comment", async () => {
  const t = await onIssue();
  await t.approve(await t.turnRed());
  const posted = await t.send();
  expect(posted.state).toBe("posted");
  expect(posted.steps[2]).toMatchObject({ state: "skipped", detail: expect.stringContaining("no project") });

  await t.approve(await t.checkpoint());
  Object.assign(t.issue, { state: "closed", labels: [], projects: [board("Sprint")] });
  expect(progressOf(await t.send())).toEqual(["comment done", "label skipped", "project skipped"]);
  expect(t.issue).toMatchObject({ labels: [], projects: [{ status: "In progress" }] });
});
