/** Codex closes a thread a minute after its last viewer left, so one that outlasts this has a viewer. */
const LINGERS_MS = 65_000;

/** A thread's id is a version 7 UUID, which starts with the time. */
const createdAt = (threadId: string): number => Number.parseInt(threadId.replace("-", "").slice(0, 12), 16);

/** Tells the threads that `/clear` or `/new` may have put in this one's place, while Codex still holds it. */
export function mayReplace(threadId: string, lastTurnAt: number): (otherId: string) => boolean {
  const since = Math.max(createdAt(threadId), lastTurnAt, Date.now() - LINGERS_MS);
  return (otherId) => createdAt(otherId) > since;
}
