import { expect, onTestFinished, test } from "vitest";
import { attachSql, sqlOf } from "@/lib/db/sql";
import { refreshLanes } from "@/lib/github/refresh";
import { claimLane } from "@/lib/lanes/claim";
import { watchLanes } from "@/lib/lanes/settle";
import { markRead } from "@/lib/mail/mark-read";
import { sendMessage } from "@/lib/mail/send";
import { transitionTask } from "@/lib/mail/transition-task";
import { mailNews } from "@/lib/recovery/mail-news";
import { listSeats } from "@/lib/seats/roster";
import { startGithub } from "../../support/github";
import { MINUTE, openLaneTeam } from "../../support/lane-team";
import { openTeam } from "../../support/mcp-team";
import { insertSeat } from "../../support/rows";

const CHECKPOINT = {
  completedWork: "Parser.",
  remainingTasks: "Tests.",
  keyContext: "None.",
  files: ["a.ts"],
};
const nextStep = ({ brief }: { brief: string }) => brief.split("\n").at(-1);

test("over MCP, a second claim is a collision that each seat is told once, and a release clears it", async () => {
  const team = await openTeam();
  const [ada, bob, eve] = [
    await team.agent("ada"),
    await team.agent("bob"),
    await team.agent("eve", "acme/other"),
  ];
  const operator = await team.restAs("operator");

  expect(await ada.call("claim_lane", { lane: 12 })).toMatchObject({
    lane: "acme/grid#12",
    collision: false,
  });
  expect(await eve.call("claim_lane", { lane: "#12" })).toMatchObject({ collision: false, others: [] });
  expect(nextStep(await ada.call("recover_context", {}))).toContain("acme/grid#12");
  expect((await bob.call("who_is_online", { verbose: true })).agents[0].lane).toBe("acme/grid#12");

  team.clock.advance(MINUTE);
  const second = await bob.call("claim_lane", { lane: "https://github.com/Acme/Grid/issues/12" });
  expect(second).toMatchObject({ collision: true, others: [{ seat: "ada", by: "claim" }] });
  await bob.call("claim_lane", { lane: "issue-12" });
  await Promise.all([watchLanes(team.runtime), watchLanes(team.runtime)]);
  expect([await ada.unread(), await bob.unread(), await eve.unread()]).toEqual([1, 1, 0]);
  expect((await operator("GET", "/lanes")).body.collisions).toMatchObject([
    { lane: "acme/grid#12", seats: ["ada", "bob"] },
  ]);
  expect((await ada.rest("GET", "/seats/ada")).body.attention.reasons).toContain(
    "Lane collision with bob on acme/grid#12",
  );
  const news = await mailNews(team.system, { seatId: ada.seat.id, sessionId: null }, 0, 2000);
  expect(news).toMatchObject({
    hasRedirect: false,
    text: expect.stringContaining("@bob has claimed acme/grid#12"),
  });
  expect(nextStep(await ada.call("recover_context", {}))).toContain("first settle the collision");
  expect(nextStep(await ada.call("recover_context", {}))).toMatch(
    /first (agree with bob|settle the collision)/,
  );

  expect((await eve.rest("DELETE", "/seats/bob/lane")).status).toBe(403);
  expect((await operator("DELETE", "/seats/bob/lane?lane=acme/grid%2312")).body).toEqual({
    released: "acme/grid#12",
  });
  expect((await operator("GET", "/seats/bob")).body).toMatchObject({
    lane: null,
    collisions: [],
    claims: [],
  });
  expect((await bob.call("list_messages", {})).messages).toMatchObject([
    { subject: expect.stringContaining("released you") },
  ]);
  expect(await team.store.read.auditEntry.count({ where: { action: "lanes.release" } })).toBe(1);

  team.clock.advance(MINUTE);
  await bob.send("AGENT:*", "Mine.", { subject: "Re: [lane-claim] #12" });
  expect((await operator("GET", "/lanes")).body.collisions).toEqual([]);
  await bob.send("AGENT:*", "Mine.", { subject: "[lane-override] #12, which follows #9" });
  expect((await operator("GET", "/seats/bob")).body).toMatchObject({
    claims: [{ number: 12 }],
    collisions: [{ number: 12 }],
  });

  team.clock.advance(5 * 60 * MINUTE);
  expect(await bob.call("claim_lane", { lane: "12" })).toMatchObject({
    collision: false,
    others: [{ live: false }],
  });
});

test("what is no lane is refused, and of ten seats claiming at once only the first is alone", async () => {
  const team = await openLaneTeam();
  const ada = await team.agent("ada", "Hello");
  for (const lane of ["main", "#0", "fix the thing", "a..b", "https://example.com/x", "#99999999999"]) {
    await expect(ada.claim(lane), lane).rejects.toMatchObject({ code: "invalid_input" });
  }
  await expect(ada.release("#5")).rejects.toThrow("ada is not on that lane");

  const others = await Promise.all(
    Array.from({ length: 9 }, (_, at) => insertSeat(team.runtime, `s${at}`, { repo: "acme/grid" })),
  );
  const answers = await Promise.all([
    ada.claim("#5"),
    ...others.map((seat) => claimLane(team.asSeat(seat), { lane: 5 })),
  ]);
  expect(answers.filter(({ collision }) => !collision)).toHaveLength(1);
  expect(await team.store.read.message.count()).toBe(10);
});

test("a transcript's lane collides only through edits, and one that lapses and returns is not told again", async () => {
  const team = await openLaneTeam();
  const ada = await team.agent("ada", "Fix #12");
  const critic = await team.agent("critic", "Review PR #12");
  const aside = await team.agent("aside", "Tidy the docs, which #12 reminded me of");
  const bob = await team.agent("bob", "Go on", { branch: "issue-12", codex: true });
  await ada.edit("a.ts");
  await critic.edit("probe.test.ts");
  await aside.edit("README.md");
  await bob.edit("/tmp/notes.md");
  expect([(await critic.view()).lane?.number, (await aside.view()).lane?.number]).toEqual([12, 12]);
  expect((await ada.view()).collisions).toEqual([]);

  team.clock.advance(MINUTE);
  await bob.edit("a.ts");
  expect((await ada.view()).collisions).toMatchObject([{ seats: ["ada", "bob"] }]);
  expect(await ada.subjects()).toEqual(["Lane collision with @bob on acme/grid#12"]);
  await markRead(ada.ctx, { all: true });

  team.clock.advance(40 * MINUTE);
  await bob.edit("b.ts");
  expect(await bob.view()).toMatchObject({ collisions: [], unread: 0 });
  await ada.edit("c.ts");
  expect(await ada.view()).toMatchObject({ collisions: [{ number: 12 }], unread: 0 });

  await bob.release();
  await bob.edit("d.ts");
  expect(await bob.view()).toMatchObject({ collisions: [], lane: null });
  team.clock.advance(MINUTE);
  await bob.write(bob.session.prompt("Work on #12 after all"));
  await bob.edit("e.ts");
  expect(await bob.view()).toMatchObject({ collisions: [{ number: 12 }], lane: { number: 12 } });
});

test("changing from one agent to another in a checkout is no collision, until both work", async () => {
  const team = await openLaneTeam();
  const first = await team.agent("ada", "Add retries", { branch: "retry" });
  await first.edit("a.ts");
  team.clock.advance(MINUTE);
  await (await team.agent("ada-codex", "Add retries", { branch: "retry", codex: true, dir: "ada" })).edit(
    "b.ts",
  );
  expect((await first.view()).collisions).toEqual([]);
  await first.edit("a.ts");
  expect((await first.view()).collisions).toMatchObject([{ lane: "retry" }]);
});

test("GitHub joins an issue, its pull request and that one's branch, and ends the claims", async () => {
  const pull = {
    number: 30,
    title: "Retry",
    branch: "retry",
    closes: ["#12"],
    state: "open" as "open" | "merged",
  };
  const issue = { number: 12, title: "Uploads fail", state: "open" as "open" | "closed" };
  const github = await startGithub({ repos: { "acme/grid": { issues: [issue], pulls: [pull] } } });
  onTestFinished(github.close);
  const team = await openLaneTeam({ ...github.env, GITHUB_TOKEN: github.token });
  const [ada, bob, cy] = [
    await team.agent("ada", "Hi"),
    await team.agent("bob", "Hi"),
    await team.agent("cy", "Hi"),
  ];
  const look = () => refreshLanes(team.system).then(() => watchLanes(team.runtime));
  await Promise.all([ada.claim("#12"), bob.claim("PR 30"), cy.claim("retry")]);
  await look();
  expect(await ada.view()).toMatchObject({
    lane: { claimed: true, github: { title: "Uploads fail" } },
    collisions: [{}],
  });
  expect((await ada.view()).collisions[0]?.seats).toHaveLength(3);
  await cy.release("#12");
  expect((await cy.view()).claims).toEqual([]);

  team.clock.advance(2 * MINUTE);
  [pull.state, issue.state] = ["merged", "closed"];
  await look();
  expect((await team.admin("GET", "/lanes")).body).toMatchObject({ lanes: [], collisions: [] });
  expect(await bob.view()).toMatchObject({ claims: [], collisions: [], unread: 0 });
  expect((await bob.claim("#12")).advice).toContain("closed");
});

test("the same file in two worktrees is told once, and asks nothing of anybody", async () => {
  const team = await openLaneTeam();
  const ada = await team.agent("ada", "Fix #12");
  const bob = await team.agent("bob", "Fix #13", { codex: true });
  const before = (await ada.view()).attention;
  await ada.edit("src/stop-work-blocked.ts");
  await bob.edit("other.ts");
  expect(await ada.subjects()).toEqual([]);
  await bob.edit("src/stop-work-blocked.ts");
  await ada.edit("src/stop-work-blocked.ts");

  expect(await ada.subjects()).toEqual(["FYI: a file you edited, also edited by @bob"]);
  expect(await bob.subjects()).toHaveLength(1);
  expect(await ada.view()).toMatchObject({ collisions: [], attention: before, unread: 1 });
  expect(await team.store.read.delivery.count({ where: { wakeAt: { not: null } } })).toBe(0);
  expect(nextStep(await ada.recover())).not.toContain("unread message");
});

test.each([
  { lane: "acme/grid#12", prompt: "Fix #12", branch: "retry" },
  { lane: "retry", prompt: "Add retries", branch: "retry" },
])("$lane moves to another harness when the receiver accepts", async ({ lane, prompt, branch }) => {
  const team = await openLaneTeam();
  const ada = await team.agent("ada", prompt, { branch });
  const bob = await team.agent("bob", "Fix #77", { codex: true });
  await ada.edit("a.ts");
  const { body: action } = await team.admin("POST", "/seats/ada/actions", {
    kind: "delegate",
    to: "bob",
    checkpoint: CHECKPOINT,
  });
  expect((await ada.view()).lane).toMatchObject({ branch });

  team.clock.advance(MINUTE);
  await transitionTask(bob.ctx, { taskId: action.messageId, newState: "Working" });
  await ada.edit("late.ts");
  await bob.edit("a.ts");
  expect(await bob.view()).toMatchObject({
    lane: { branch, from: "ada" },
    claims: [{ lane, actionId: action.id }],
    collisions: [],
  });
  expect(await ada.view()).toMatchObject({
    lane: null,
    claims: [{ lane, state: "handed-over", to: "bob" }],
    unread: 0,
  });
  expect(nextStep(await bob.recover())).toMatch(new RegExp(`${lane}.*@ada handed it to you`));
  expect(nextStep(await ada.recover())).toMatch(
    /was handed to @bob: do not resume it\. The record shows no safe next step/,
  );

  team.clock.advance(MINUTE);
  await ada.write(ada.session.prompt("Fix #40"), ada.session.command("git switch -c next-thing"));
  expect((await ada.view()).lane).toMatchObject({ number: 40 });
});

test("the lane that moves is the one that was offered, though its giver has gone on to another", async () => {
  const team = await openLaneTeam();
  const [ada, bob] = [await team.agent("ada", "Hello"), await team.agent("bob", "Hello")];
  await sendMessage(ada.ctx, { to: "@me", subject: "[lane-claim] the uploads", body: "See #12." });
  const { body: action } = await team.admin("POST", "/seats/ada/actions", {
    kind: "delegate",
    to: "bob",
    checkpoint: CHECKPOINT,
  });
  team.clock.advance(MINUTE);
  await ada.write(ada.session.prompt("Fix #40"));
  await transitionTask(bob.ctx, { taskId: action.messageId, newState: "Working" });
  expect([(await ada.view()).lane?.number, (await bob.view()).lane?.number]).toEqual([40, 12]);
  expect(nextStep(await ada.recover())).toContain("acme/grid#40");
});

test("drawing the roster takes as many queries for twelve colliding seats as for two", async () => {
  const team = await openLaneTeam();
  async function queriesWith(first: number, last: number) {
    for (let at = first; at <= last; at++) {
      const seat = await insertSeat(team.runtime, `s${at}`, { repo: "acme/grid" });
      await claimLane(team.asSeat(seat), { lane: Math.ceil(at / 2) });
    }
    let queries = 0;
    const counted = <Client extends object>(client: Client) =>
      new Proxy(client, {
        get(_, member) {
          if (member !== "dialect") queries++;
          return Reflect.get(client, member);
        },
      });
    const read = counted(team.store.read);
    attachSql(read, counted(sqlOf(team.store.read)));
    const { seats } = await listSeats({ ...team.system, store: { ...team.store, read } }, {});
    expect(seats.filter(({ collisions }) => collisions.length === 1)).toHaveLength(last);
    return queries;
  }
  expect(await queriesWith(1, 2)).toBe(await queriesWith(3, 12));
});
