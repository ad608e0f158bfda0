import type { LiveAnswer } from "@/lib/github/model";
import type { Snapshot } from "@/lib/hooks/snapshot-model";
import type { Retrieval } from "@/lib/models/views";
import type { UnreadFile } from "@/lib/reading/unread";
import type { CheckoutReport } from "@/lib/seats/checkout-report";
import type { CheckKey } from "./views";

export interface Mail {
  seq: number;
  id: string;
  from: string;
  fromPerson: boolean;
  to: string;
  broadcast: boolean;
  subject: string;
  body: string;
  priority: string;
  sentAt: Date;
  tags: string[];
  refs: string[];
  taskState: string | null;
  /** Of sent mail: a commitment was recorded from it. */
  committed?: boolean;
}

/** A message with a copy on the seat's machine. */
export interface FiledMail {
  mail: Mail;
  path: string;
}

export interface Pledge {
  id: string;
  /** A kind of commitment, or `task` for one that the seat was given and has not finished. */
  kind: string;
  text: string;
  ref: string | null;
  /** The lane with which a detected one ends, done or not. */
  endsWith: string | null;
  messageId: string;
  /** The other party. */
  to: string;
  at: Date;
}

export interface Turn {
  id: string;
  author: string;
  at: Date;
  open: boolean;
  /** The agent wrote it down itself, as against a turn read from its transcript. */
  noted: boolean;
  /** It is from before the session being recovered. */
  earlierSession: boolean;
  prompt: string;
  /** Empty in another seat's memory. */
  thought: string;
  response: string;
  files: string[];
  refs: string[];
}

export interface Lane {
  repo: string | null;
  ref: string | null;
  branch: string | null;
}

export interface GivenUp {
  lane: Lane;
  at: Date;
  /** The seat that it was handed to. Null when it was released. */
  to: string | null;
}

export interface LaneClaims {
  /** The session's lane, where a claim decides that. `messageId` holds the checkpoint of a lane handed to it. */
  claimed: { lane: Lane; at: Date; from: string | null; messageId: string | null } | null;
  held: Lane[];
  givenUp: GivenUp[];
  collisions: { lane: string; rivals: string }[];
}

/** What the store holds for one session of one seat. */
export interface SeatRecord {
  seat: { name: string; harness: string; host: string; project: string };
  /** The project's repository, against which a bare `#12` is read. */
  repo: string | null;
  enterpriseHost?: string;
  /** As the transcript shows it. */
  sessionLane: Lane | null;
  claims?: LaneClaims;
  /** When the transcript ends. */
  sessionAt: Date | null;
  /** The lanes of the seat's recent sessions in other repositories. */
  siblingLanes: Lane[];
  /** What its recent turns named in the owner's other repositories, without working from there. */
  siblingRefs: string[];
  /** Newest first, like the other lists. */
  unread: Mail[];
  unreadTotal: number;
  /** Mail already read: during this session, or since the handover or, without one, in the last day. */
  readSince: Mail[];
  workFiles?: FiledMail[];
  handover: Mail | null;
  /** Stands in where the store has no handover. */
  handoverFile: { path: string; text: string; at: Date } | null;
  commitments: Pledge[];
  /** How many more were made by other agents that are running on this seat. */
  othersCommitments: number;
  sent: Mail[];
  /** Sent earlier in the session. */
  sentBefore: Mail[];
  turns: Turn[];
  /** The first of the session, which often holds its task. */
  firstTurn: Turn | null;
  /** What the agent said remains, in a checkpoint saved after the handover. */
  checkpoint: { at: Date; text: string } | null;
  /** Null when no folder is known. `report` is null until its machine has reported it. */
  checkout: { dir: string; repo: string | null; report: CheckoutReport | null; at: Date | null } | null;
  /** By ref, as the agent was last told. */
  formerAssignees: Record<string, string[]>;
}

export interface Anchor {
  kind: "ref" | "name" | "topic";
  text: string;
}

/** Why a check's source could not be read. */
export type Faults = Partial<Record<CheckKey, string>>;

export interface Evidence extends SeatRecord {
  /** What earlier decisions were searched by. */
  anchors: Anchor[];
  recalled: Turn[];
  /** How they were searched for, if they were. */
  retrieval?: Retrieval;
  live: LiveAnswer;
  /** The account whose token reads GitHub. Agents often work under it. */
  githubLogin: string | null;
  faults: Faults;
  /** The session's last messages, in the brief that follows its compaction. */
  snapshot?: Snapshot | null;
  notLoaded?: UnreadFile[];
}
