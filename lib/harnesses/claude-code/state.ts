import type { Reading } from "../reading";

export type ClaudeState = {
  /** Null until a record has named the conversation. */
  role: "main" | "subagent" | "summariser" | null;
  /** A slash command, held until the next record shows whether it was local or went to the model. */
  command: string | null;
  inTurn: boolean;
  /** A title that a person chose outranks a generated one. */
  titleChosen: boolean;
};

export type ClaudeReading = Reading<ClaudeState>;

export const INITIAL_STATE: ClaudeState = { role: null, command: null, inTurn: false, titleChosen: false };
