import type { Machine } from "./machine";
import type { Wire } from "./model";
import type { Terminal } from "./terminal";

export type Variables = Record<string, string>;

export interface Launch {
  cwd: string;
  /** The id of a closed session to go on with. */
  resume?: string;
  env?: Variables;
  /** For Codex in a terminal. */
  args?: string[];
}

/** One session in a running program. Each method returns when the program is idle again. */
export interface Session {
  id: string;
  terminal?: Terminal;
  /** Rejects if the turn failed. */
  prompt(text: string): Promise<void>;
  compact(): Promise<void>;
  /** `/clear`: the same program goes on under a new `id`. */
  clear(): Promise<void>;
  /** Says yes to the permission prompt that is showing. */
  approve?(): Promise<void>;
  close(): Promise<void>;
}

/** All that the tests know of one agent program. */
export interface Driver {
  name: string;
  /** As `watchbill connect` takes it. */
  harness: string;
  /** This machine lacks what it needs: namespaces and tmux, or what the text says. */
  unavailable?: boolean | string;
  wire: Wire;
  /** A context size at which the program compacts by itself. */
  fullContextTokens: number;
  /** Writes the settings of a user who has never heard of Watchbill, and whose model is the scripted one. */
  install(machine: Machine, modelUrl: string): void;
  /** Whatever the program asks of its user before it runs new hooks. */
  trustHooks(machine: Machine, cwd: string): Promise<void>;
  open(machine: Machine, launch: Launch): Promise<Session>;
  /** Ends what outlives its sessions. */
  stop?(machine: Machine): Promise<void>;
}
