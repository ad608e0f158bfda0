import { spawnSync } from "node:child_process";
import { readdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import type { Line } from "@/lib/hooks/client/line";
import type { Call } from "@/lib/hooks/client/payload";
import { replaySpool } from "@/lib/hooks/client/replay";
import { drain } from "@/lib/hooks/client/run";
import { openSpool, spooledCount } from "@/lib/hooks/client/spool";
import { scratchFolder } from "../../support/databases";

function spooled() {
  const env = { WATCHBILL_HOME: scratchFolder() };
  const spool = openSpool(env, "machine");
  const add = (receipt: string, sessionId = "s") =>
    spool.add({ receipt: { harness: "codex", sessionId, receipt } });
  const sent: string[] = [];
  function replay(during = async () => {}) {
    const send = (_path: string, body: { receipt: string }) => during().then(() => sent.push(body.receipt));
    return replaySpool(
      { send } as Line,
      () => Promise.reject(),
      spool.entries(),
      () => true,
    );
  }
  return { env, spool, add, sent, replay };
}

test("of several that replay at once, one sends each report", async () => {
  const { env, add, sent, replay } = spooled();
  for (const name of ["a", "b", "c"]) add(name, name);
  await Promise.all([replay(), replay(), replay()]);
  expect([sent.sort(), spooledCount(env)]).toEqual([["a", "b", "c"], 0]);
});

test("a hook waits for its session's report that the collector is sending, but not for ever", async () => {
  const { spool, add, sent, replay } = spooled();
  const call = { report: { harness: "codex", sessionId: "s" } } as Call;
  const hook = () => drain({} as Line, { spool, call, errands: () => Promise.reject() });
  add("slow");
  void replay(() => sleep(50));
  await hook();
  expect(sent).toEqual(["slow"]);

  add("stuck");
  void replay(() => new Promise(() => {}));
  await hook();
  expect(sent).toEqual(["slow"]);
});

test("a report that is spooled while an earlier one is being sent stays, whether that one arrives or not", async () => {
  const { add, sent, replay } = spooled();
  add("first");
  await replay(async () => add("second"));
  await expect(replay(() => Promise.reject(new Error("away")))).rejects.toThrow("away");
  await replay(async () => add("third"));
  const overtaken = replay(async () => {
    add("fourth");
    throw new Error("away");
  });
  await expect(overtaken).rejects.toThrow("away");
  await replay();
  expect(sent).toEqual(["first", "second", "fourth"]);
});

test("what a killed process was sending is sent by the next", async () => {
  const { env, add, sent, replay } = spooled();
  add("a");
  const folder = join(env.WATCHBILL_HOME, "spool");
  const path = join(folder, readdirSync(folder)[0]!);
  renameSync(path, `${path}.${spawnSync(process.execPath, ["--version"]).pid}.sending`);
  await replay();
  expect([sent, spooledCount(env)]).toEqual([["a"], 0]);
});
