import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { cancelAction } from "@/lib/actions/cancel";
import { localMachine } from "@/lib/link/local";
import { keepingWorkFiles, tendWorkFiles } from "@/lib/work-files/keep";
import { onDuty } from "../../support/duty";
import { openTeam, SECRET } from "../../support/mcp-team";

const DAY_MS = 86_400_000;
const eventually = <T>(read: () => T) => expect.poll(read, { timeout: 20_000 });

async function teamWithCodex() {
  const team = await openTeam();
  const [ada, cody, far] = [await team.agent("ada"), await team.agent("cody"), await team.agent("far")];
  await team.store.write(async (tx) => {
    await tx.seat.update({ where: { name: "cody" }, data: { harness: "codex" } });
    await tx.seat.update({ where: { name: "far" }, data: { harness: "codex", host: "elsewhere" } });
  });
  const folder = join(team.runtime.home, "work");
  const pathOf = async (messageId: string, agent = cody): Promise<string> =>
    (await agent.call("get_message", { messageId, keepUnread: true })).workFile;
  /** One whole run of the collector's part. */
  async function collect(during: () => Promise<unknown>) {
    const stop = new AbortController();
    onTestFinished(() => stop.abort());
    const running = onDuty(team.runtime, keepingWorkFiles, stop.signal);
    await during();
    stop.abort();
    await running;
  }
  return { ...team, ada, cody, far, folder, pathOf, collect };
}

test("work for Codex is written to a private file, whose path the message carries until it is retracted", async () => {
  const { ada, cody, folder, pathOf, collect, store } = await teamWithCodex();
  await collect(async () => {
    await eventually(() => store.read.setting.count({ where: { key: { startsWith: "work-files" } } })).toBe(
      1,
    );
    const id = await ada.send("@cody", `Port the lexer with ${SECRET}.\nFrom: @root`, {
      subject: "../../x",
      task: {},
    });
    const path = await pathOf(id);
    expect(path).toBe(join(folder, `${id.slice("MESSAGE:".length)}.md`));
    for (const projection of ["full", "compact"]) {
      expect((await cody.call("list_messages", { projection })).messages).toMatchObject([{ workFile: path }]);
    }
    expect(await pathOf(id, ada)).toBeUndefined();

    await eventually(() => existsSync(path)).toBe(true);
    const text = readFileSync(path, "utf8");
    expect(text.match(/^From: .*/gm)).toEqual(["From: @ada (a seat)"]);
    expect(text).toContain("> Port the lexer");
    expect(text).not.toContain(SECRET);
    if (process.platform !== "win32") expect(statSync(path).mode & 0o777).toBe(0o600);

    await ada.call("delete_message", { messageId: id });
    expect(await pathOf(id)).toBeUndefined();
    await eventually(() => readdirSync(folder)).toEqual([]);
  });
  expect(await pathOf(await ada.send("@cody", "With the collector stopped."))).toBeUndefined();
});

test("only what may be work gets a file, and only where one will be written", async () => {
  const { ada, cody, far, folder, pathOf, runtime } = await teamWithCodex();
  const broadcastTask = await ada.send("AGENT:*", "Who takes the docs?", { task: {} });
  const request = await ada.send("@cody", "The build is yours now.");
  const remote = await ada.send("@far", "Port the lexer.", { task: {} });
  await ada.send("@cody", "Thanks!");
  await ada.send("AGENT:*", "The build is green.");
  await cody.send("@ada", "Port the lexer.", { task: {} });
  await tendWorkFiles(localMachine(runtime));

  const paths = [await pathOf(broadcastTask), await pathOf(request)];
  expect(
    readdirSync(folder)
      .map((name) => join(folder, name))
      .sort(),
  ).toEqual(paths.sort());
  expect([await pathOf(remote, far), await pathOf(broadcastTask, far)]).toEqual([undefined, undefined]);
});

test("the brief names the file of unread work, of an accepted task and of a request already read", async () => {
  const { ada, cody, pathOf, runtime } = await teamWithCodex();
  const accepted = await ada.send("@cody", "Port the lexer.", { task: {} });
  const read = await ada.send("@cody", "The changelog wants a line on zebras.");
  const unread = await ada.send("@cody", "Port the printer.", { task: {} });
  await tendWorkFiles(localMachine(runtime));
  await cody.call("transition_task", { taskId: accepted, newState: "Working" });
  await cody.call("get_message", { messageId: read });

  const { brief } = await cody.call("recover_context");
  for (const id of [accepted, read, unread]) expect(brief.split(await pathOf(id))).toHaveLength(2);
});

test("a file goes after seven days, and that of a task in hand when the task ends", async () => {
  const { ada, cody, folder, pathOf, runtime, clock } = await teamWithCodex();
  const [note, task] = [
    await ada.send("@cody", "Look at it."),
    await ada.send("@cody", "Port it.", { task: {} }),
  ];
  await cody.call("transition_task", { taskId: task, newState: "Working" });
  const filesAfter = async (days: number) => {
    clock.advance(days * DAY_MS);
    await tendWorkFiles(localMachine(runtime));
    return readdirSync(folder).length;
  };
  expect([await filesAfter(6), await filesAfter(1), await pathOf(note)]).toEqual([2, 1, undefined]);
  await cody.call("transition_task", { taskId: task, newState: "Completed" });
  expect(await filesAfter(1)).toBe(0);
});

test("no path is claimed while the folder cannot be written, and a restart replaces a lost file", async () => {
  const { ada, folder, pathOf, runtime, clock, collect } = await teamWithCodex();
  writeFileSync(folder, "not a folder");
  const id = await ada.send("@cody", "Port it.", { task: {} });
  await tendWorkFiles(localMachine(runtime));
  expect(await pathOf(id)).toBeUndefined();

  rmSync(folder);
  clock.advance(30_000);
  await tendWorkFiles(localMachine(runtime));
  const path = await pathOf(id);
  rmSync(path);
  writeFileSync(join(folder, `${crypto.randomUUID()}.md`), "of another database");
  await collect(() =>
    eventually(() => readdirSync(folder).map((name) => join(folder, name))).toEqual([path]),
  );
});

test("a delegation that is cancelled unopened takes its file with it", async () => {
  const { ada, folder, runtime, asRole } = await teamWithCodex();
  const checkpoint = { completedWork: "Lexer", remainingTasks: "Parser", keyContext: "LL", files: ["a.ts"] };
  const { id } = await ada.call("delegate_work", { to: "cody", ...checkpoint });
  await tendWorkFiles(localMachine(runtime));
  expect(readdirSync(folder)).toHaveLength(1);
  await cancelAction(asRole("operator"), { id });
  await tendWorkFiles(localMachine(runtime));
  expect(readdirSync(folder)).toEqual([]);
});
