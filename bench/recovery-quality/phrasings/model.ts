export type Change = "merged" | "closed" | "red" | "green" | "changes" | "reassigned" | "blocker";

export interface Lane {
  repo: string;
  sibling: string;
  topic: string;
  file: string;
  symbol: string;
}

/**
 * «Guillemets» mark a fact's substance, and " | " parts a subject from its body or a prompt from its reply.
 * {topic}, {file}, {symbol}, {issue} and {pr} are the seat's own; {n} and {url} the item in question; {mate} a
 * teammate. {xfile}, {xsymbol}, {xn} and {k} are unrelated, and differ at each use.
 */
export interface Phrasings {
  lanes: Lane[];
  tasks: string[];
  lastTurns: string[];
  redirects: string[];
  decisions: string[];
  promises: string[];
  /** What the seat said before GitHub changed. */
  claims: Record<Change, string[]>;
  reviews: string[];
  /** The seat's claim | the teammate's subject | its body. */
  corrections: string[];
  memories: string[];
  /** The offer | the answer. */
  options: string[];
  directions: string[];
  /** The pull request's title | how the seat reported it. */
  siblings: string[];
  foreign: { redirects: string[]; decisions: string[]; noise: string[] };
  /** A handover's subject, and the headings of its log, its decisions and its open work. */
  handovers: { subject: string; log: string; decisions: string; status: string }[];
  noise: {
    turns: string[];
    inbox: string[];
    outbox: string[];
    log: string[];
    notes: string[];
    roadmap: string[];
  };
}
