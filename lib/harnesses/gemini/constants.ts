// Loaded by the hook, so it imports nothing.

export const HARNESS = "gemini";
export const WINDOW = 1_048_576;
/** The share of the window at which it compresses, unless `model.compressionThreshold` says otherwise. */
export const USUAL_THRESHOLD = 0.5;
/** What it has the model say after a summary. A compression has no other marker. */
export const CANNED_REPLY = "Got it. Thanks for the additional context!";
export const SUBAGENT_TOOL = "invoke_agent";
