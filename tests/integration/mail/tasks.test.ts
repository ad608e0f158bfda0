import { expect, test } from "vitest";
import { openTeam } from "../../support/mcp-team";

test("of twenty seats claiming one task at once, exactly one wins", async () => {
  const team = await openTeam();
  const lead = await team.agent("lead");
  const seats = [];
  for (let index = 0; index < 20; index++) seats.push(await team.agent(`seat-${index}`));
  const taskId = await lead.send("AGENT:*", "Who takes the shard?", { task: { state: "Submitted" } });

  const claims = await Promise.all(
    seats.map((seat) => seat.call("transition_task", { taskId, newState: "Working" })),
  );
  expect(claims.filter(({ success }) => success)).toEqual([
    { success: true, rowsAffected: 1, task: { id: taskId, state: "Working" } },
  ]);
  const winner = seats[claims.findIndex(({ success }) => success)]!;
  const loser = seats.find((seat) => seat !== winner)!;
  expect(await loser.call("transition_task", { taskId, newState: "Completed" })).toEqual({
    success: false,
    rowsAffected: 0,
    reason: `@${winner.seat.name} has taken this task.`,
  });
  expect(await winner.call("transition_task", { taskId, newState: "Completed" })).toMatchObject({
    success: true,
  });
});

test("each side has its own moves, and an unstarted task expires", async () => {
  const team = await openTeam();
  const [ada, bo] = [await team.agent("ada"), await team.agent("bo")];
  const task = { expiresAt: "2026-12-25T08:00:00+01:00" };
  const [taskId, late] = [await ada.send("@bo", "One.", { task }), await ada.send("@bo", "Two.", { task })];

  expect((await ada.refusal("transition_task", { taskId, newState: "Working" })).message).toContain(
    "move it to Canceled",
  );
  expect(
    await bo.call("transition_task", { taskId, newState: "Working", expectedCurrentState: "Blocked" }),
  ).toMatchObject({ success: false });
  for (const [seat, newState] of [
    [bo, "Working"],
    [bo, "InputRequired"],
    [ada, "Working"],
  ] as const) {
    expect((await seat.call("transition_task", { taskId, newState })).task.state).toBe(newState);
  }
  team.clock.advance(3_600_000);
  expect((await bo.call("transition_task", { taskId: late, newState: "Working" })).reason).toContain(
    "Expired",
  );
  expect((await bo.call("get_message", { messageId: taskId })).task.state).toBe("Working");
  expect(
    (await bo.refusal("transition_task", { taskId: await ada.send("@bo"), newState: "Working" })).message,
  ).toContain("not a task");
});

test.each([
  ["Working", "done"],
  ["Rejected", "failed"],
])("a delegation is delivered when opened, and answering %s makes it %s", async (newState, outcome) => {
  const team = await openTeam();
  const [, bo] = [await team.agent("ada"), await team.agent("bo")];
  const operator = await team.restAs("operator");
  const checkpoint = {
    completedWork: "Parser.",
    remainingTasks: "Tests.",
    keyContext: "No regex.",
    files: ["a.ts"],
  };
  const { id, messageId } = (
    await operator("POST", "/seats/ada/actions", { kind: "delegate", to: "bo", checkpoint })
  ).body;
  const state = async () => (await team.store.read.action.findUniqueOrThrow({ where: { id } })).state;

  expect((await bo.call("mark_read", { messageId })).queuedActions).toContain(
    `get_message with ${messageId}`,
  );
  expect(await state()).toBe("queued");
  const opened = await bo.call("get_message", { messageId });
  expect([opened.body.includes("No regex."), opened.queuedActions, await state()]).toEqual([
    true,
    undefined,
    "delivered",
  ]);
  await bo.call("transition_task", { taskId: messageId, newState });
  expect(await state()).toBe(outcome);
});

test.each(["0000-01-01T00:00:00Z", "9999-12-31T23:59:59-08:00"])(
  "refuses the time %s, which the databases read differently",
  async (time) => {
    const ada = await (await openTeam()).agent("ada");
    await expect(ada.send("@me", "A task.", { task: { expiresAt: time } })).rejects.toThrow(
      /task.expiresAt: .*1970/,
    );
    await expect(ada.call("query_recent_turns", { before: { timestamp: time } })).rejects.toThrow(/1970/);
  },
);
