import type { Caller } from "@/lib/auth/caller";
import { asSystem, type Context, type Runtime } from "@/lib/core/context";
import type { Agent } from "./agents/agent";
import { pastWire } from "./agents/past-wire";
import type { Wire } from "./agents/wire";
import type { World } from "./github/world";
import type { Name, PEOPLE } from "./story/cast";
import type { Clock } from "./time";

type Person = keyof typeof PEOPLE;

export interface Setting {
  /** On `clock`. */
  runtime: Runtime;
  clock: Clock;
  world: World;
  /** The simulated user's. */
  home: string;
  relayUrl: string;
}

/** All that a script can reach. */
export class Stage {
  readonly team: Agent[] = [];
  readonly people = new Map<Person, Caller>();
  readonly system: Context;
  readonly clock: Clock;
  readonly world: World;
  readonly home: string;
  readonly relayUrl: string;
  wire: Wire;
  /** False while the past week is played. */
  live = false;

  constructor({ runtime, clock, world, home, relayUrl }: Setting) {
    this.system = asSystem(runtime, "demo");
    this.wire = pastWire(runtime);
    this.clock = clock;
    this.world = world;
    this.home = home;
    this.relayUrl = relayUrl;
  }

  agent(name: Name): Agent {
    const agent = this.team.find((one) => one.name === name);
    if (!agent) throw new Error(`${name} has no seat yet.`);
    return agent;
  }

  as(person: Person): Context {
    const caller = this.people.get(person);
    if (!caller) throw new Error(`${person} has not joined yet.`);
    return { ...this.system, caller };
  }
}
