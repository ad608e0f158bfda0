/** A brief begins with the one and its id, and the other heads its last section. */
export const BRIEF_TITLE = "Watchbill recovery";
/** Opens what the hook injects when the server is away. */
export const DEGRADED_TITLE = "Watchbill recovery after a compaction.";
export const LAST_HEADING = "## Next step";

/** In the order they appear, each with the way to fetch what did not fit. */
export const SECTIONS = {
  changes: { title: "No longer true", fetch: "recover_context with a larger budget" },
  unsettled: { title: "Not verified", fetch: "the ledger's confidence line" },
  standing: { title: "Redirects that you have read and that still hold", fetch: "get_message" },
  mail: { title: "Unread mail", fetch: "list_messages with status unread, then get_message" },
  read: { title: "Mail that you have read and that bears on your work", fetch: "get_message" },
  files: { title: "Mail kept in files on your machine", fetch: "list_messages, which gives each workFile" },
  handover: { title: "Your handover", fetch: "get_message" },
  checkpoint: { title: "Your checkpoint", fetch: "recover_context with a larger budget" },
  commitments: { title: "Open commitments", fetch: "list_messages with box outbox" },
  sent: { title: "What you sent", fetch: "list_messages with box outbox" },
  turns: { title: "Last turns, newest first", fetch: "query_recent_turns" },
  snapshot: {
    title: "Your last messages before the compaction, oldest first",
    fetch: "RECENT.md, named above",
  },
  decisions: { title: "Earlier decisions", fetch: "query_raw_memories" },
  live: { title: "Live state", fetch: "GitHub, or recover_context with a larger budget" },
  direction: { title: "Direction", fetch: "the files themselves" },
} as const;
export type Section = keyof typeof SECTIONS;

/** The order in which room is given out, the most important first. */
export const RANKS = [
  "always",
  "redirect-named",
  "unsettled",
  "redirect-line",
  "change",
  "exchange",
  "redirect-body",
  "essential",
  "handover",
  "urgent-body",
  "useful",
  "request-body",
  "detail",
  "background",
  "background-body",
] as const;
export type Rank = (typeof RANKS)[number];

export interface Form {
  text: string;
  rank: Rank;
  /** Within a rank, a higher place waits for the lower. Default: 0. */
  place?: number;
  /** The message whose whole body this text holds. */
  delivers?: number;
}

/** One thing that the brief may say. */
export interface Entry {
  section: Section;
  /** From shortest to fullest. At most one is shown. */
  forms: Form[];
  /** Where it stands in its section, if that is not the order in which room is given out. */
  position?: number;
}

export function entry(section: Section, rank: Rank, text: string): Entry {
  return { section, forms: [{ text, rank }] };
}
