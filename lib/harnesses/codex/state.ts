import type { Reading } from "../reading";
import { fingerprint } from "../seen-ids";

/** A code-mode script, whose own call stands for its first operation. */
export type Script = {
  callId: string;
  /** Of its first operation's command, where that is written out. */
  commandPrint: number | null;
  /** The first operation has reported. */
  answered: boolean;
  lastFailed: boolean;
};

export type CodexState = {
  role: "main" | "subagent" | null;
  /** Records below this ordinal are copies of the parent's. */
  ownFrom: number;
  /** The session that the file's history began in, which a fork shares with its parent. */
  origin: string;
  /** What started the turn, where the version records it. Null between turns. */
  trigger: string | null;
  /** The turn has had a prompt or a call, which a turn started by `/compact` has not. */
  worked: boolean;
  /** An error has ended the turn, so the completion that follows it is none. */
  failedTurn: boolean;
  /** The last prompt and the kind of record it came in, until the model answers. */
  prompt: { print: number; form: string } | null;
  /** The last token count, which is often written again. */
  usage: string;
  contextTokens: number | null;
  scripts: Script[];
  /** Calls whose item reported a failure that their output may not show. */
  failedItems: string[];
  newestAt: number;
  replaying: boolean;
};

export type CodexReading = Reading<CodexState>;

export const INITIAL_STATE: CodexState = {
  role: null,
  ownFrom: 0,
  origin: "",
  trigger: null,
  worked: false,
  failedTurn: false,
  prompt: null,
  usage: "",
  contextTokens: null,
  scripts: [],
  failedItems: [],
  newestAt: 0,
  replaying: false,
};

/**
 * For records without an id, which are known by their time and content. A person may send the same words
 * twice, so a repeat is a copy only when it also steps back in time, or follows another copy.
 */
export function isCopy(reading: CodexReading, content: string): boolean {
  const { state, at } = reading;
  if (at === null) return false;
  const repeated = !reading.seen.add(fingerprint(content, at));
  state.replaying = repeated && (state.replaying || at < state.newestAt);
  state.newestAt = Math.max(state.newestAt, at);
  return state.replaying;
}
