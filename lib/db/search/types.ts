/** Words that must stand side by side, or text in a script that the index does not split into words. */
export type Needle =
  | {
      words: string[];
      /** Other forms of a single word, any of which will do. */
      forms?: readonly string[];
    }
  | { substring: string };

export interface MemoryScope {
  projectId?: string;
  seatId?: string;
  sessionId?: string;
  /** The one seat whose thoughts may match. */
  thoughtsOf: string | null;
}

export interface Posting {
  seq: number;
  /** Of the prompt and response. A thought's length is private too. */
  bytes: number;
}

/** Adds a value to the statement, and gives its placeholder. */
export type Bind = (value: string) => string;
