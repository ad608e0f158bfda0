/** What the place of a transcript says of its session, where the records do not. */
export interface Surroundings {
  cwd?: string;
  /** Given for a sub-agent only. */
  parentSessionId?: string;
}

/** One session in a file that is not simply its records, one a line. */
export interface Conversation {
  /** Tells it from the file's other sessions. Null in a file that holds only one. */
  key: string | null;
  /** Changes whenever its records do, if the file's own stamp says too little. Such a one only grows at its end. */
  stamp?: string;
  modifiedAt?: number;
  surroundings?(): Surroundings;
  /** Each as one line of JSON, or null where one is damaged. `end` is the `from` of those after it. */
  records(from: number): Iterable<{ text: string | null; end: number }>;
}

export interface Contents {
  /** The most recently written first. */
  conversations: Conversation[];
  close?(): void;
}

export interface ContainerFile {
  path: string;
  modifiedAt: number;
  /** Decompressed and decoded, without a byte order mark. */
  text(): Promise<string>;
}

/** A kind of file that has to be turned into records. */
export interface Container {
  /** A quick look at the first few kilobytes, which start at the first character that is not white space. */
  mayBe(head: string): boolean;
  /** Null when the file turns out to be something else. */
  open(file: ContainerFile): Promise<Contents | null>;
}

/** How a harness keeps its transcripts on disk, where that is more than a `.jsonl` file for each session. */
export interface FileLayout {
  containers: readonly Container[];
  /** Among the harness's own files, a transcript that is not named `.jsonl`. Paths have forward slashes. */
  transcriptPaths: RegExp;
  /** Files beside the transcripts that only repeat or trace them. */
  sidecarPaths?: RegExp;
  /** Settles whose a file is, when its records could be another harness's too. */
  ownPaths?: RegExp;
  surroundings?(path: string, sessionId: string): Surroundings;
}

export function listedConversation(key: string | null, texts: readonly (string | null)[]): Conversation {
  return {
    key,
    records: (from) => texts.slice(from).map((text, index) => ({ text, end: from + index + 1 })),
  };
}
