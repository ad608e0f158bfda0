import type { z } from "zod";
import type { Topic } from "@/lib/changes/record";
import type { Destination } from "@/lib/collector/feed";
import type { Runtime } from "@/lib/core/context";
import type { LINK_OPERATIONS } from "./operations";

type Operations = typeof LINK_OPERATIONS;
export type CallName = keyof Operations;
export type Asked<Name extends CallName> = z.input<Operations[Name]["spec"]["input"]>;
export type Answered<Name extends CallName> = z.output<Operations[Name]["spec"]["output"]>;
export type Call = <Name extends CallName>(name: Name, input: Asked<Name>) => Promise<Answered<Name>>;

/** `reached`: the server is there, for the first time or again, and anything may have changed meanwhile. */
export type News = Topic | "reached";

/** All that a collector has of the server, be that in its own process or on another machine. */
export interface Link {
  call: Call;
  /** What this has taken is in the archive. */
  archive: Destination;
}

/** A runtime without a store: what the code that touches an agent's machine works with. */
export interface Machine extends Pick<Runtime, "env" | "home" | "host" | "now"> {
  link: Link;
}
