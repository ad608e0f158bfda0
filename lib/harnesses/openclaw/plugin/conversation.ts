import { PLUGIN_ID } from "../names";
import { type Gateway, type Session, warn } from "./gateway";
import type { Message } from "./host";

/** Something that the model was told, and that its history may not hold yet. */
interface Note {
  text: string;
  stored: boolean;
}

/** What this process remembers of one session. */
export interface Conversation {
  /** The hook has been told of its start. */
  started: boolean;
  /** The running turn is one to which nothing is told. */
  muted: boolean;
  window?: number;
  notes: Note[];
  queue: Promise<unknown>;
}

const GAP = "\n\n";
const REMEMBERED_SESSIONS = 500;
const SHARED = Symbol.for("watchbill.conversations");

export function conversationOf({ sessionId }: Pick<Session, "sessionId">): Conversation {
  // A gateway loads several copies of a plugin, and one turn's hooks go to different ones.
  const shared = globalThis as { [SHARED]?: Map<string, Conversation> };
  shared[SHARED] ??= new Map();
  const all = shared[SHARED];
  const conversation = all.get(sessionId) ?? {
    started: false,
    muted: false,
    notes: [],
    queue: Promise.resolve(),
  };
  all.delete(sessionId);
  all.set(sessionId, conversation);
  for (const oldest of all.keys()) {
    if (all.size <= REMEMBERED_SESSIONS) break;
    all.delete(oldest);
  }
  return conversation;
}

/** OpenClaw waits for only some of its hooks, and the server has to hear of them in order. */
export function inOrder<T>(conversation: Conversation, work: () => Promise<T>): Promise<T> {
  const done = conversation.queue.then(work);
  conversation.queue = done.catch(() => {});
  return done;
}

/** Not in a prompt, where it is gone with the turn. */
function isInHistory({ text }: Note, messages: readonly Message[]): boolean {
  return messages.some(({ role, content = "" }) => {
    if (role !== "custom" && role !== "toolResult") return false;
    return typeof content === "string"
      ? content.includes(text)
      : content.some((part) => part.text?.includes(text));
  });
}

export function addNotes(conversation: Conversation, texts: readonly string[]): void {
  for (const text of texts) if (text) conversation.notes.push({ text, stored: false });
}

/** All that the model would not see in `history`. A stored note that came too late for it is given once more. */
export function notesBeside(
  conversation: Conversation,
  history: readonly Message[],
  fresh: readonly string[],
): string {
  const missing = conversation.notes.filter((note) => !isInHistory(note, history));
  conversation.notes = missing.filter(({ stored }) => !stored);
  addNotes(conversation, fresh);
  return [...missing.map(({ text }) => text), ...fresh].filter(Boolean).join(GAP);
}

/** OpenClaw forgets a prompt's added context when the turn ends, so it goes into the transcript as a hidden message. */
export async function storeNotes(
  gateway: Gateway,
  { agentId, sessionKey, sessionId }: Session,
  conversation: Conversation,
  history: readonly Message[],
): Promise<void> {
  conversation.notes = conversation.notes.filter((note) => !isInHistory(note, history));
  const unstored = conversation.notes.filter(({ stored }) => !stored);
  if (unstored.length === 0) return;
  const content = [
    "Watchbill told you this during the turn above:",
    ...unstored.map(({ text }) => text),
  ].join(GAP);
  const message = { role: "custom", customType: PLUGIN_ID, content, display: false, timestamp: Date.now() };
  try {
    if (await gateway.sdk.appendMessage({ agentId, sessionKey, sessionId }, message))
      for (const note of unstored) note.stored = true;
  } catch (error) {
    warn(gateway, "add to the transcript, and will repeat it with the next prompt", error);
  }
}
