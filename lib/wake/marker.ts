// Loaded by the hook, so it imports nothing.

const MARKER = /\[Watchbill wake ([0-9a-f]{12})\]/;

/** Opens the text of every wake, by which the prompt that it becomes is told from a person's. */
export function wakeMarker(id: string): string {
  return `[Watchbill wake ${id}]`;
}

export function wakeIdIn(prompt: string): string | undefined {
  return MARKER.exec(prompt)?.[1];
}

/** A wake that was typed into a terminal is recorded as a person's prompt. One that only quotes a marker is one. */
export function isWakeText(prompt: string): boolean {
  return prompt.startsWith("[Watchbill wake ") && MARKER.exec(prompt)?.index === 0;
}
