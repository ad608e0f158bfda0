import type { JsonObject } from "@/lib/core/json";

/** How one harness starts another agent: a sub-agent from within, or a fresh one from the command line. */
export interface Starter {
  /** What its agent calls to start a sub-agent. */
  subagentTool: string;
  program: string;
  /** All of them. The prompt comes on standard input, and each line of the output is a JSON event. */
  args: readonly string[];
  /** The harness's variables, of which those that are not `settings` may describe some other session. */
  variables: { own: RegExp; settings: RegExp };
  sessionIdIn(event: JsonObject): unknown;
  /** The program's own words for why its run failed. */
  faultIn(event: JsonObject): unknown;
  resumeCommand(sessionId: string): string;
}
