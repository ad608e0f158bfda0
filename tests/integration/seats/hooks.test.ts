import { expect, test } from "vitest";
import { reportHook } from "@/lib/hooks/report";
import { reportInstallation } from "@/lib/seats/installations";
import { openWatchedTeam } from "../../support/watched-team";

const MINUTE = 60_000;

async function openTeam() {
  const team = await openWatchedTeam();
  const machine = team.as({ kind: "machine", name: "here", host: team.runtime.host });
  const harness = "claude-code";
  return {
    ...team,
    install: (installed: boolean, project: string | null = null, by = machine) =>
      reportInstallation(by, { harness, project, installed }),
    hear: ({ sessionId }: { sessionId: string }) =>
      reportHook(machine, { harness, sessionId, moment: "prompt" }),
    async work(agent: ReturnType<typeof team.session>, after = MINUTE) {
      team.clock.advance(after);
      await agent.turn("Work", "Done.", 20_000);
    },
    view: async (name: string) => (await team.admin("GET", `/seats/${name}`)).body,
  };
}

test("a seat goes from watched to installed to active, and back with disconnect", async () => {
  const { session, install, hear, work, view, clock } = await openTeam();
  const grid = session("grid");
  await work(grid);
  expect((await view("grid")).hooks).toMatchObject({
    state: "none",
    fix: expect.stringContaining("connect claude-code"),
  });
  clock.advance(MINUTE);
  await install(true);
  expect((await view("grid")).hooks.state).toBe("installed");
  await hear(grid);
  await work(grid);
  expect((await view("grid")).hooks.state).toBe("active");
  await install(false);
  await work(grid, 30 * MINUTE);
  expect((await view("grid")).hooks.state).toBe("none");
});

test("silence is the machine's fault until another seat is heard, and then the seat's own", async () => {
  const { session, install, hear, work, view, clock } = await openTeam();
  const [grid, docs] = [session("grid"), session("docs")];
  await install(true);
  await work(grid);
  await work(docs);
  expect(await view("grid")).toMatchObject({
    hooks: { state: "silent", wholeMachine: true },
    attention: { reasons: [] },
  });
  await hear(docs);
  expect(await view("grid")).toMatchObject({
    hooks: { state: "silent", wholeMachine: false },
    attention: { reasons: ["Hooks are silent"] },
  });

  const restarted = session("grid");
  await work(restarted);
  await hear(restarted);
  expect((await view("grid")).hooks.state).toBe("active");
  clock.advance(60 * MINUTE);
  expect((await view("docs")).hooks.state).toBe("active");
  await work(docs);
  expect((await view("docs")).hooks.state).toBe("silent");
});

test("hooks are expected only in the connected repository, and only on its machine", async () => {
  const { session, install, work, view, as } = await openTeam();
  const [grid, other] = [session("grid"), session("grid2")];
  await install(true, grid.cwd);
  await install(true, null, as({ kind: "machine", name: "there", host: "there" }));
  await work(grid);
  await work(other);
  expect((await view("grid")).hooks).toMatchObject({ state: "silent", wholeMachine: false });
  expect((await view("grid2")).hooks.state).toBe("none");
});
