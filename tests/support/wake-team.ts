import { requestAction } from "@/lib/actions/request";
import { settleActions } from "@/lib/actions/settle";
import type { ActionKind } from "@/lib/actions/views";
import { backgroundSettled } from "@/lib/core/background";
import { reportHook } from "@/lib/hooks/report";
import { confirmTelling } from "@/lib/hooks/telling";
import { BATCH_VERSION } from "@/lib/ingest/batch";
import { ingestBatch } from "@/lib/ingest/ingest";
import { sendMessage } from "@/lib/mail/send";
import { getSeat } from "@/lib/seats/roster";
import { wakeIdIn } from "@/lib/wake/marker";
import type { Order, Outcome } from "@/lib/wake/protocol";
import { machineRange, serveOnce, type Taker } from "@/lib/wake/serve";
import { openTestStore } from "./store";
import { claudeSession } from "./transcripts";

/** The server's side of hooks, wakes and actions, on a clock that moves when told. The test plays the harness. */
export async function openWakeTeam({ host }: { host?: string } = {}) {
  const opened = await openTestStore();
  const { runtime, clock, system, as, store } = opened;
  const machine = as({ kind: "machine", name: host ?? runtime.host, host: host ?? runtime.host });
  const person = as({ kind: "person", id: "person-ada", name: "ada", role: "admin" });

  /** An idle session that has had one turn. */
  async function agent(name: string, routes = ["tmux"]) {
    const cwd = `/work/${name}`;
    const lines = claudeSession({ cwd, now: runtime.now });
    const key = { harness: "claude-code", sessionId: lines.sessionId };
    const place = { cwd, remoteUrl: null, checkout: null };
    let offset = 0;

    async function write(...records: string[]) {
      await ingestBatch(machine, {
        version: BATCH_VERSION,
        path: `/transcripts/${lines.sessionId}.jsonl`,
        follows: offset ? { offset, fingerprint: "" } : null,
        cursor: { offset: ++offset, fingerprint: "" },
        opening: offset > 1 ? null : { ...key, ...place, role: "main", parentSessionId: null },
        stamp: null,
        modifiedAt: runtime.now().getTime(),
        records: records.join("").trim().split("\n"),
        lost: { torn: 0, oversize: 0, undecodable: 0, tornTail: false },
      });
    }

    /** What the model is given, or "". */
    async function hook(moment: string, more: object = {}) {
      clock.advance(10);
      const report = { ...key, moment, routes, ...more };
      let answer = await reportHook.invoke(machine, report);
      if (answer.needs)
        answer = await reportHook.invoke(machine, { ...report, surroundings: { ...place, state: null } });
      if (answer.telling) await confirmTelling(machine, { ...key, receipt: answer.telling.receipt });
      await new Promise(setImmediate);
      await backgroundSettled();
      return answer.telling?.text ?? "";
    }
    /** Ends the turn, and lets it settle. */
    async function stop(more: object = {}) {
      const told = await hook("stop", more);
      clock.advance(1500);
      return told;
    }

    await hook("start", { source: "startup" });
    await write(
      lines.prompt("Fix the retry loop"),
      lines.edit(`${cwd}/retry.ts`),
      lines.reply("Fixed.", 20_000),
    );
    await stop();
    const { seat } = await store.read.session.findFirstOrThrow({
      where: { externalId: key.sessionId },
      include: { seat: true },
    });
    return {
      ...{ key, lines, write, hook, stop },
      id: key.sessionId,
      ctx: opened.asSeat(seat, key.sessionId),
      /** The wake has become a prompt. */
      wakeUp: (order: { text?: string } | undefined) => hook("prompt", { wakeId: wakeIdIn(order!.text!) }),
      turnRed: () =>
        write(
          lines.prompt("Again"),
          ...[1, 2, 3].map(() => lines.command("make", { failed: true })),
          lines.reply("Stuck.", 990_000),
        ),
    };
  }

  async function serve(taker: Taker) {
    await Promise.all((await serveOnce(system, taker)).carrying);
  }

  return {
    ...opened,
    machine,
    person,
    agent,
    serve,
    /** The orders that the collector is given now, each of which ends in `outcome`. */
    async orders(outcome: Outcome = { result: "sent" }) {
      const given: Order[] = [];
      await serve({
        ...machineRange(system),
        async carry(order) {
          given.push(order);
          return outcome;
        },
      });
      return given;
    },
    mail: (to: string, body: string, more: object = {}, from = person) =>
      sendMessage(from, { to, subject: "Mail", body, priority: "high", ...more }),
    ask: (name: string, kind: ActionKind, more: object = {}, by = person) =>
      requestAction.invoke(by, { name, kind, ...more }),
    settle: () => settleActions(system),
    seat: (name: string) => getSeat(person, { name }),
    wake: async (name: string) => (await getSeat(person, { name })).wake,
  };
}
