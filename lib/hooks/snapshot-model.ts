/** A session's last messages before a compaction, oldest first, redacted and clipped. */
export interface Snapshot {
  takenAt: string;
  messages: { role: "user" | "assistant"; text: string }[];
  /** Where the agent can read all of them: its RECENT.md. */
  path: string;
}
