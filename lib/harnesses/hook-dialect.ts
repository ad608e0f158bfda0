import type { Env } from "@/lib/core/context";
import type { JsonObject } from "@/lib/core/json";
import type { Pane } from "@/lib/hooks/client/pane";
import type { Call } from "@/lib/hooks/client/payload";
import type { MachineRoute } from "@/lib/wake/routes";

/** The moments at which a harness calls the hook, under one set of names. */
export const MOMENTS = [
  "start",
  "prompt",
  "tool",
  "permission",
  "idle",
  "stop",
  "pre-compact",
  "end",
] as const;
export type Moment = (typeof MOMENTS)[number];

/** Where a session runs, as its hook can tell. */
export interface Whereabouts {
  /** Empty for a headless run. */
  routes: MachineRoute[];
  /** The harness's process. With it, a `tmux` that the process is not in is dropped, with its route. */
  pid?: number;
  tmux?: Pane;
  harnessHome?: string;
}

/** What a harness's process says of itself. */
export interface ProcessState {
  /** Null when it is alive, but holds none. */
  sessionId: string | null;
  doing: "nothing" | "turn" | "dialog";
}

/** For a harness that starts a turn when a hook that it left running exits with code 2. */
export interface Rewake {
  /** The events at which a waiter is started, and the fields that its handler needs. */
  events: readonly string[];
  handler: JsonObject;
  /** The process that runs this hook. Undefined for a run that would wait for the waiter to end. */
  processOf(env: Env): number | undefined;
  stateOf(env: Env, pid: number): ProcessState | null;
}

/** How one harness calls its hooks. Kept apart from its reader, which the hook has no time to load. */
export interface HookDialect {
  /** The harness's events that `connect` installs the hook for. */
  events: readonly string[];
  /** Null for a call that is of no interest. */
  momentOf(payload: JsonObject): Moment | null;
  /** Supplies what the harness's payload leaves out or has wrong. It runs at every call, so it has to be quick. */
  amend?(call: Call, payload: JsonObject, env: Env): Call;
  /** Its model hears nothing at a start, so a brief comes with a prompt or a tool's result. */
  briefsInTurn?: boolean;
  /** The text that holds up a stop, where the harness would take it as it is for a person's prompt. */
  wrapReason?(text: string): string;
  /** False when a hook may be handed another session's environment, which then names no seat. */
  ownEnvironment: boolean;
  /** The variable that holds the folder in which the session began, where its `cwd` can move. */
  startFolderVariable?: string;
  /** Asked at a start, a prompt and a stop, so it has to be quick. */
  whereabouts?(
    env: Env,
    session: { sessionId: string; cwd: string | null; transcriptPath: string | null },
  ): Whereabouts | Promise<Whereabouts>;
  rewake?: Rewake;
}

/** Events that Claude Code and Codex both have, and mean the same by. */
export const COMMON_EVENTS: Readonly<Record<string, Moment>> = {
  SessionStart: "start",
  UserPromptSubmit: "prompt",
  PostToolUse: "tool",
  PermissionRequest: "permission",
  Stop: "stop",
  PreCompact: "pre-compact",
  SessionEnd: "end",
};

export function momentIn(table: Readonly<Record<string, Moment>>, name: unknown): Moment | null {
  return (typeof name === "string" && Object.hasOwn(table, name) && table[name]) || null;
}
