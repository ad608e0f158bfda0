import { join } from "node:path";
import { isWakeText } from "@/lib/wake/marker";
import { Dice } from "../dice";
import { instructionsLoadedIn } from "../machine/places";
import type { Stage } from "../stage";
import type { Member } from "../story/cast";
import { branchOf, type Job } from "../story/job";
import { summaryOf } from "../story/wording";
import { MINUTE, type Script, SECOND } from "../time";
import { appendTo, type Change, type TranscriptBuilder } from "../transcripts/builder";
import { ContextSize } from "./context-size";
import { heed } from "./heed";
import type { HookMoment } from "./programs";
import type { Caller, Particulars } from "./wire";

/** How often its hooks run. In the past week they are sparse, so that it plays quickly: around a compaction and at the end. */
type Hooks = "silent" | "sparse" | "all";

/** A scripted model in a simulated harness: it writes the transcript, calls the hooks, and does as they tell it. */
export class Agent {
  readonly name: string;
  readonly seatId: string;
  readonly dice: Dice;
  readonly context: ContextSize;
  job: Job | null = null;
  hooks: Hooks = "sparse";
  /** The time that one step takes. */
  beat = 3 * MINUTE;
  inTurn = false;
  startId?: string;
  /** What it has to add to this turn's reply. */
  remarks: string[] = [];
  /** When the last message that it has dealt with was sent. */
  mailSeenAt = "";
  session: (Caller & { writer: TranscriptBuilder; startedAt: number }) | null = null;

  /** What it was told between turns, and acts on in the next. */
  private untended: string | null = null;
  private asked?: { call: string; result(output: string): string };

  constructor(
    readonly stage: Stage,
    seat: Caller["seat"],
    readonly member: Member,
    readonly cwd: string,
  ) {
    this.name = seat.name;
    this.seatId = seat.id;
    this.dice = new Dice(seat.name);
    this.context = new ContextSize(this.member.program.limit, this.dice);
  }

  get open(): NonNullable<Agent["session"]> {
    if (!this.session) throw new Error(`${this.name} has no session.`);
    return this.session;
  }

  pathOf({ relativePath }: TranscriptBuilder): string {
    return join(this.stage.home, this.member.program.home, relativePath);
  }

  write(lines: string): void {
    appendTo(this.open.path, lines);
  }

  async hook(moment: HookMoment, particulars?: Particulars): Promise<string | null> {
    const routine = ["prompt", "tool", "stop"].includes(moment) || particulars?.source === "startup";
    if (this.hooks === "silent" || (routine && this.hooks === "sparse")) return null;
    return this.stage.wire.hook(this.open, moment, particulars);
  }

  private async *hear(told: string | null): Script {
    if (!told) return;
    this.write(this.open.writer.told(told));
    yield* heed(this, told);
  }

  async begin(job: Job | null): Promise<void> {
    const { cwd, seatId, name, stage } = this;
    const { program, model } = this.member;
    const { now } = stage.clock;
    const branch = job ? branchOf(job) : "main";
    this.job = job;

    this.context.reset(false);
    const writer = program.transcript({
      cwd,
      branch,
      model,
      version: program.version,
      now,
      spend: this.context.spend,
    });
    const { sessionId } = writer;
    const seat = { id: seatId, name };
    this.session = {
      program,
      seat,
      cwd,
      sessionId,
      path: this.pathOf(writer),
      startId: this.startId,
      writer,
      startedAt: now().getTime(),
    };
    this.write(writer.start());
    this.listInstructions();
    this.note(await this.hook("start", { source: "startup" }));
  }

  private listInstructions(): void {
    const paths = instructionsLoadedIn(this.stage.home, this.cwd, this.member.repo);
    this.write(this.open.writer.loaded?.(paths) ?? "");
  }

  private note(told: string | null): void {
    if (told) this.write(this.open.writer.told(told));
    this.untended = told;
  }

  async end(): Promise<void> {
    await this.hook("end");
    this.session = null;
  }

  async compact(trigger: "auto" | "manual"): Promise<void> {
    const { program, writer } = this.open;
    await this.hook("pre-compact", { trigger });
    this.write(writer.compaction(this.context.tokens, trigger, summaryOf(this.job)));
    this.listInstructions();
    this.context.reset(true);

    const announced = program.startsAfterCompaction || !this.stage.live;
    if (announced) this.note(await this.hook("start", { source: "compact" }));
  }

  private async *tend(): Script {
    const told = this.untended;
    this.untended = null;
    if (told) yield* heed(this, told);
  }

  async *prompt(text: string): Script {
    this.inTurn = true;
    const told = await this.hook("prompt", { prompt: text });
    this.write(this.open.writer.prompt(text));
    yield* this.tend();
    yield* this.hear(told);
    // A wake says how to fetch what its hook has not brought.
    if (!told && isWakeText(text)) yield* heed(this, text);
  }

  private async *step(record: (writer: TranscriptBuilder, tokens: number) => string): Script {
    yield this.beat;
    const fits = this.context.step();
    this.write(record(this.open.writer, this.context.tokens));
    if (!fits) {
      yield this.beat;
      await this.compact("auto");
      yield* this.tend();
    }
    if (this.stage.live) yield* this.hear(await this.hook("tool"));
  }

  run(command: string, output: string, failed: boolean = false): Script {
    return this.step((writer, tokens) => writer.command(command, { output, failed, tokens }));
  }

  /** It stays in its turn until `allow`. */
  async *askToRun(command: string): Script {
    yield this.beat;
    this.asked = this.open.writer.pending?.(command);
    this.write(this.asked?.call ?? "");
    yield SECOND;
    await this.hook("permission");
  }

  allow(output: string): Script {
    return this.step(() => this.asked?.result(output) ?? "");
  }

  read(file: string, output: string): Script {
    return this.step((writer, tokens) => writer.read(join(this.cwd, file), { output, tokens }));
  }

  edit(file: string, change: Change): Script {
    return this.step((writer, tokens) => writer.edit(join(this.cwd, file), change, tokens));
  }

  /** Calls one of Watchbill's tools. */
  async *call<T>(tool: string, input: object): Script<T> {
    yield 400;
    const result = await this.stage.wire.call<T & { queuedActions?: string }>(this.open, tool, input);
    this.write(
      this.open.writer.mcp(tool, input, { output: JSON.stringify(result), tokens: this.context.tokens }),
    );
    // An instruction comes only once. A pointer to a brief is left to its next hook, if it has hooks.
    const { queuedActions } = result;
    if (queuedActions && (this.hooks === "silent" || queuedActions.includes("asks you")))
      yield* heed(this, queuedActions);
    return result;
  }

  /** Ends the turn, unless its hook holds it up. That happens once at most. */
  async *reply(text: string, heldUp: boolean = false): Script {
    yield Math.min(this.beat, MINUTE);
    const whole = [...this.remarks.splice(0), text].filter(Boolean).join("\n\n");
    this.write(this.open.writer.reply(whole || "Nothing more is needed.", this.context.tokens));
    const told = await this.hook("stop", { stop_hook_active: heldUp });
    if (told && !heldUp) {
      yield* this.hear(told);
      yield* this.reply("", true);
    }
    this.inTurn = false;
  }
}
