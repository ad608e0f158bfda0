import type { HookMoment, Program } from "./programs";

/** A session, as its harness describes it to a hook. */
export interface Caller {
  program: Program;
  seat: { id: string; name: string };
  cwd: string;
  sessionId: string;
  path: string;
  /** The delegation that it was started for. */
  startId?: string;
}

export interface Particulars {
  source?: "startup" | "compact";
  trigger?: "auto" | "manual";
  prompt?: string;
  stop_hook_active?: boolean;
}

/** How a simulated agent reaches Watchbill. */
export interface Wire {
  /** What the hook gives the model, if anything. */
  hook(caller: Caller, moment: HookMoment, particulars?: Particulars): Promise<string | null>;
  /** An MCP tool's result. A refusal is thrown. */
  call<T>(caller: Caller, tool: string, input: object): Promise<T>;
  /** Makes sure that the transcript has been read to its end. */
  archive(caller: Caller): Promise<void>;
}
