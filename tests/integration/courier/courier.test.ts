import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { localSettingsPath } from "@/lib/client/local-settings";
import { writePrivateFile } from "@/lib/core/home";
import type { Carrier } from "@/lib/courier/carrier";
import { createCourier } from "@/lib/courier/courier";
import type { Reach } from "@/lib/hooks/client/reach";
import { sessionFile } from "@/lib/hooks/client/session-files";
import { localMachine } from "@/lib/link/local";
import type { Order } from "@/lib/wake/protocol";
import { turnsOf } from "../../support/record";
import { openTestStore, scratchFolder } from "../../support/store";
import { appendTo, codexSession } from "../../support/transcripts";

/** A session that began in `client` and has moved to `shop`. Its carrier only notes what was archived by then. */
async function openCourier() {
  const { system, runtime } = await openTestStore();
  const folder = scratchFolder();
  const agent = codexSession({ cwd: join(folder, "client") });
  const { sessionId } = agent;
  const path = appendTo(
    join(folder, agent.relativePath),
    agent.start(),
    agent.prompt("One"),
    agent.reply("1", 9),
  );
  const reach: Reach = { routes: ["tmux"], cwd: join(folder, "shop"), transcriptPath: path };
  writePrivateFile(
    sessionFile(runtime.env, { harness: "codex", sessionId }, "reach.json"),
    JSON.stringify(reach),
  );

  const carried: string[][] = [];
  const carrier: Carrier = async () => {
    carried.push((await turnsOf(system)).map(({ prompt }) => prompt).sort());
    return { result: "sent" };
  };
  const carry = createCourier(localMachine(system), new Map([["codex", carrier]]));
  const order: Order = {
    id: "a",
    kind: "wake",
    route: "tmux",
    seatId: "b",
    harness: "codex",
    sessionId,
    text: "[Watchbill wake 5f0c1e9a7b42] You have mail.",
  };
  return {
    agent,
    folder,
    path,
    carried,
    settle: (text: string) => writeFileSync(localSettingsPath(runtime.env), text),
    send: async (changes: Partial<Order> = {}) => (await carry({ ...order, ...changes })).result,
  };
}

test("a compaction is carried only once its transcript is archived to the end", async () => {
  const { agent, path, carried, send } = await openCourier();
  expect(await send({ kind: "compact" })).toBe("sent");

  const turn = agent.prompt("Two") + agent.reply("2", 9);
  appendTo(path, turn.slice(0, -20));
  expect(await send({ kind: "compact" })).toBe("busy");
  appendTo(path, turn.slice(-20));
  expect(await send({ kind: "compact" })).toBe("sent");

  rmSync(path);
  expect(await send({ kind: "compact" })).toBe("failed");
  expect(carried).toEqual([["One"], ["One", "Two"]]);
});

test("nothing is carried by a way that the session's hook did not report, or into an excluded folder", async () => {
  const { folder, carried, settle, send } = await openCourier();
  for (const other of [{ route: "codex-queue" }, { sessionId: "../other" }, { harness: "gemini" }] as const)
    expect(await send(other)).toBe("gone");
  for (const name of ["client", "shop"]) {
    settle(JSON.stringify({ exclude: [join(folder, name)] }));
    expect([await send(), await send({ kind: "compact" })]).toEqual(["gone", "gone"]);
  }
  settle("{broken");
  expect(await send()).toBe("failed");
  expect(carried).toEqual([]);

  settle("{}");
  expect(await send()).toBe("sent");
  expect(carried).toEqual([[]]);
});

test("a server cannot have a command typed in place of a wake", async () => {
  const { carried, send } = await openCourier();
  for (const text of ["!date", "/clear", "[Watchbill wake 5f0c1e9a7b42]\r!date"])
    expect(await send({ text })).toBe("failed");
  expect(carried).toEqual([]);
});
