/** Names a transcript that has no reader, from its first few kilobytes, so that the refusal can say so. */
export function unreadFormatOf(head: string): string | null {
  if (/"projectHash"\s*:|"type"\s*:\s*"gemini"|^\{"\$set":/m.test(head)) return "Gemini CLI";
  if (/"type"\s*:\s*"session"/.test(head) && /"cwd"\s*:/.test(head)) return "pi or OpenClaw";
  return null;
}
