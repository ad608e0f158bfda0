import { log } from "@/lib/core/log";
import type { Order, Outcome } from "@/lib/wake/protocol";
import { MINUTE, type Script, SECOND } from "../time";
import type { Agent } from "./agent";

/** A step's time while somebody is watching for the result. */
export const BRISK = SECOND;
/** Around a request, so that it can arrive and be seen to end. */
const STAYS_IDLE = 15 * SECOND;
const AFTER_FAULT = 20 * SECOND;

/** What an agent does when nothing is asked of it. */
export interface Routine {
  /** Its next turn, if it has one. */
  turn(terminal: Terminal): Script;
  /** How long it then rests. */
  rest(terminal: Terminal): number;
}

/** Where one agent runs in real time: it takes wakes and compactions, and otherwise follows its routine. */
export class Terminal {
  /** Somebody has asked for something that has not reached the agent. */
  wanted = false;
  private order: Pick<Order, "kind" | "text"> | null = null;
  private busy = false;
  private ring = (): void => {};

  constructor(
    readonly agent: Agent,
    private readonly speed: number,
    private readonly signal: AbortSignal,
  ) {
    signal.addEventListener("abort", () => this.ring());
  }

  take(order: Pick<Order, "kind" | "text">): Outcome {
    if (this.order || (this.busy && order.kind === "compact")) return { result: "busy" };
    this.order = order;
    this.want();
    return { result: "sent" };
  }

  want(): void {
    this.wanted = true;
    this.agent.beat = BRISK;
    this.ring();
  }

  /** Cut short when it is wanted. */
  private pause(ms: number): Promise<void> {
    if (this.signal.aborted) return Promise.resolve();
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, ms);
      this.ring = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }

  async play(script: Script, speed: number): Promise<void> {
    this.busy = true;
    try {
      for await (const ms of script) {
        await this.pause(ms / (this.wanted ? this.speed : speed));
        if (this.signal.aborted) return;
      }
    } catch (error) {
      // Its token may have been revoked, or its session purged.
      if (!this.signal.aborted) log.info({ err: error }, `the simulated ${this.agent.name} will try again`);
      await this.pause(AFTER_FAULT);
    } finally {
      this.busy = false;
    }
  }

  private async *obey({ kind, text }: Pick<Order, "kind" | "text">): Script {
    const { agent } = this;
    this.order = null;
    this.wanted = false;
    agent.beat = BRISK;
    yield BRISK / 2;
    if (kind === "wake") {
      yield* agent.prompt(text);
      yield* agent.reply(text.includes("tests your wake route") ? "I am awake." : "");
    } else {
      await agent.compact("manual");
      yield 3 * BRISK;
      yield* agent.prompt("Go on.");
      yield* agent.reply("");
    }
  }

  /** Only `opening` is played faster by `speed`, along with whatever is asked of the agent. */
  async run(routine: Routine, opening?: Script): Promise<void> {
    if (opening) await this.play(opening, this.speed);
    // Those at work are seen to be at once, and those at rest do not all stir together.
    const rest = routine.rest(this);
    let dueAt = Date.now() + (rest < MINUTE ? 0 : rest * (0.5 + this.agent.dice.fraction() / 2));
    while (!this.signal.aborted) {
      const { order, wanted } = this;
      if (!order && !wanted && Date.now() < dueAt) {
        await this.pause(dueAt - Date.now());
        continue;
      }
      await this.play(order ? this.obey(order) : routine.turn(this), order || wanted ? this.speed : 1);
      dueAt = Date.now() + Math.max(routine.rest(this), order || this.wanted ? STAYS_IDLE : 0);
      this.wanted = false;
    }
  }
}
