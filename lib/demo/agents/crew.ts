import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { listActions } from "@/lib/actions/list";
import { runOnChanges, type Watch } from "@/lib/changes/alarm";
import { locateServer } from "@/lib/client/connection";
import { request } from "@/lib/client/request";
import type { Carrier } from "@/lib/courier/carrier";
import { unreadCounts } from "@/lib/mail/unread";
import { type TakenWake, WAIT_MS, type WaitAnswer } from "@/lib/wake/protocol";
import type { Stage } from "../stage";
import type { Name } from "../story/cast";
import { finale } from "../story/finale";
import { ROUTINES } from "../story/routines";
import { HOUR, SECOND } from "../time";
import { type FreshStart, hire, runHeadless } from "./fresh";
import { leaveReach, liveWire } from "./live-wire";
import { CLAUDE, PROGRAMS } from "./programs";
import { Terminal } from "./terminal";

/** The team in real time. */
export class Crew {
  private readonly terminals: Terminal[];

  /** In place of tmux and the harnesses' own sockets. */
  readonly carriers: ReadonlyMap<string, Carrier> = new Map(
    PROGRAMS.map(({ harness }): [string, Carrier] => [
      harness,
      async (order) =>
        this.terminals.find(({ agent }) => agent.session?.sessionId === order.sessionId)?.take(order) ?? {
          result: "gone",
        },
    ]),
  );

  constructor(
    private readonly stage: Stage,
    private readonly speed: number,
    private readonly signal: AbortSignal,
  ) {
    setMaxListeners(0, signal);
    this.terminals = stage.team.map((agent) => new Terminal(agent, speed, signal));
  }

  wake(seatId: string, text: string): boolean {
    return (
      this.terminals.find(({ agent }) => agent.seatId === seatId)?.take({ kind: "wake", text }).result ===
      "sent"
    );
  }

  /** Resolves when the fresh agent's run has ended. */
  async start(start: FreshStart): Promise<void> {
    const agent = await hire(this.stage, start);
    await new Terminal(agent, this.speed, this.signal).play(runHeadless(agent, start), this.speed);
  }

  /** Claude Code's waiter, which holds a request open until a wake is due. */
  private async wait(terminal: Terminal): Promise<void> {
    const { signal, stage } = this;
    while (!signal.aborted) {
      try {
        const server = locateServer(stage.system.env, "machine");
        const session = { harness: CLAUDE.harness, sessionId: terminal.agent.open.sessionId };
        const { next } = await request<WaitAnswer>(server, "POST", "/hooks/wait", session, 2 * WAIT_MS);
        const { text } =
          next === "take" ? await request<TakenWake>(server, "POST", "/hooks/wake", session) : {};
        if (text) terminal.take({ kind: "wake", text });
      } catch {
        await sleep(5 * SECOND, null, { signal }).catch(() => {});
      }
    }
  }

  /** Nobody should have to wait for a simulated agent, so one that is asked for something makes way. */
  private async watchingRequests(): Promise<Watch> {
    const { system } = this.stage;
    const seatIds = this.terminals.map(({ agent }) => agent.seatId);

    let unread = await unreadCounts(system.store.read, seatIds);
    const run = async (): Promise<number> => {
      const before = unread;
      unread = await unreadCounts(system.store.read, seatIds);
      for (const terminal of this.terminals) {
        const { seatId } = terminal.agent;
        // Its seat may have been merged into another.
        const listed = await listActions(system, { name: seatId, limit: 5 }).catch(() => null);
        // Work that is handed to another asks nothing of its giver.
        const asked = listed?.actions.some(
          ({ state, mode, kind }) => state === "queued" && (kind !== "delegate" || mode === "subagent"),
        );
        if (asked || (unread.get(seatId) ?? 0) > (before.get(seatId) ?? 0)) terminal.want();
      }
      return HOUR;
    };
    return {
      what: "tell the simulated agents of requests",
      concerns: ({ topic }) => topic === "action" || topic === "mail",
      run,
    };
  }

  /** Until the signal. The server has to be listening. */
  async run(): Promise<void> {
    const { stage, terminals, signal } = this;
    stage.wire = liveWire(stage.system.env);
    stage.live = true;
    const lives = terminals.map(async (terminal) => {
      const { agent } = terminal;
      if (agent.hooks === "sparse") agent.hooks = "all";
      if (agent.session && agent.hooks === "all") await leaveReach(stage.system.env, agent.session);
      await terminal.run(ROUTINES[agent.name as Name](), agent.name === "tern" ? finale(agent) : undefined);
    });
    // A waiter's request ends with the server, which stops after the crew.
    for (const terminal of terminals) if (terminal.agent.member.program === CLAUDE) void this.wait(terminal);
    await Promise.all([...lives, runOnChanges(stage.system.store, await this.watchingRequests(), signal)]);
  }
}
