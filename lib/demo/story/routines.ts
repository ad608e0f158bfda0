import { rmSync } from "node:fs";
import { getSeat } from "@/lib/seats/roster";
import type { Agent } from "../agents/agent";
import { readMail } from "../agents/mail";
import { BRISK, type Routine, type Terminal } from "../agents/terminal";
import { HOUR, MINUTE, type Script, SECOND } from "../time";
import type { Name } from "./cast";
import { askPermission } from "./today";
import { explore, flounder, polish } from "./turns";
import { standingOf } from "./wording";

// What each seat does for the rest of the day. One in trouble stays so until somebody helps it.

/** Each step costs a transcript's ingest and a look at its checkout, so the pace drops once the demo is left open. */
const BEAT = { atFirst: 20 * SECOND, later: 90 * SECOND, after: 10 * MINUTE };
/** Short of the four hours after which a silent session is offline. */
const IDLE_REST = 3 * HOUR;
const SESSION_LASTS = 6 * HOUR;

/** A person may have released its lane. */
async function keepsJob(agent: Agent): Promise<boolean> {
  if (agent.job && !(await getSeat(agent.stage.system, { name: agent.seatId })).lane) agent.job = null;
  return agent.job !== null;
}

/** The archive outlives the file, and retention bounds the archive. */
async function* startAfresh(agent: Agent): Script {
  const { job } = agent;
  const { path } = agent.open;
  await agent.end();
  yield 10 * SECOND;
  rmSync(path, { force: true });
  await agent.begin(job);
  if (job) yield* explore(agent, job);
}

async function* standBy(agent: Agent): Script {
  agent.beat = BRISK;
  yield* agent.prompt("Where do you stand?");
  yield* agent.reply(standingOf(agent.job));
}

/** `rise` is the share of its context that a turn takes. */
function working(rest: number, rise: number): Routine {
  let round = 0;
  return {
    rest: ({ agent }) => (agent.job ? rest : IDLE_REST),
    async *turn(terminal) {
      const { agent } = terminal;
      // Its wake is on its way.
      if (terminal.wanted) return;
      const settled = Date.now() - agent.stage.clock.present > BEAT.after;
      agent.beat = (settled ? BEAT.later : BEAT.atFirst) + agent.dice.between(-5, 5) * SECOND;
      if (!(await keepsJob(agent)) || !agent.job) return yield* standBy(agent);
      if (rise > 0 && Date.now() - agent.open.startedAt > SESSION_LASTS) return yield* startAfresh(agent);
      agent.context.aim(agent.context.share + rise, 5);
      yield* polish(
        agent,
        agent.job,
        agent.name.length + agent.job.issue + round++,
        () => terminal.wanted || !agent.job,
      );
    },
  };
}

const busy = (): Routine => working(12 * SECOND, 0.02);
const resting = (): Routine => working(50 * MINUTE, 0);

/** Keeps to `trouble` until its context has been compacted, or its job taken from it. */
function untilHelped(trouble: Routine): Routine {
  const afterwards = busy();
  const now = ({ agent }: Terminal): Routine =>
    agent.job && agent.context.share > 0.75 ? trouble : afterwards;
  return {
    rest: (terminal) => now(terminal).rest(terminal),
    turn: (terminal) => now(terminal).turn(terminal),
  };
}

const failing: Routine = {
  rest: () => 40 * MINUTE,
  async *turn({ agent, wanted }) {
    if (!wanted && agent.job) yield* flounder(agent, agent.job, "Have another go.");
  },
};

/** Somebody at its terminal allows the migration as soon as the agent is wanted, or every hour. */
function waiting(): Routine {
  return {
    rest: ({ agent }) => (agent.inTurn ? HOUR : 5 * MINUTE),
    async *turn({ agent, wanted }) {
      agent.beat = BRISK;
      if (agent.inTurn) {
        yield* agent.allow("Created the table passkey_credentials.");
        yield* agent.reply("The migration has run on staging, and I can sign in there with a passkey.");
      } else if (!wanted) yield* agent.job ? askPermission(agent, agent.job) : standBy(agent);
    },
  };
}

/** Without hooks it hears of a request when it next calls a tool. Somebody then restarts it, which mends them. */
function unhooked(): Routine {
  const usual = untilHelped(working(20 * SECOND, 0));
  return {
    rest: usual.rest,
    async *turn(terminal) {
      const { agent } = terminal;
      if (!terminal.wanted) yield* usual.turn(terminal);
      if (!terminal.wanted || agent.hooks !== "silent") return;
      yield* agent.prompt("See whether Watchbill has anything for you.");
      yield* readMail(agent);
      agent.hooks = "all";
      yield* agent.reply("");
    },
  };
}

/** Somebody starts it for the first time when it is wanted. */
function unstarted(): Routine {
  const usual = busy();
  return {
    rest: usual.rest,
    async *turn(terminal) {
      const { agent } = terminal;
      if (agent.session) return yield* usual.turn(terminal);
      if (!terminal.wanted) return;
      await agent.begin(null);
      yield* standBy(agent);
    },
  };
}

export const ROUTINES: Readonly<Record<Name, () => Routine>> = {
  tern: busy,
  petrel: () => untilHelped(failing),
  gannet: busy,
  shearwater: busy,
  fulmar: waiting,
  skua: unhooked,
  eider: busy,
  puffin: busy,
  kittiwake: busy,
  osprey: () => untilHelped(resting()),
  auk: resting,
  dunlin: unstarted,
};
