import { heldAfter } from "@/lib/actions/session-queue";
import type { Context } from "@/lib/core/context";
import { messageOf } from "@/lib/core/errors";
import { log } from "@/lib/core/log";
import { githubLogin } from "@/lib/github/connection";
import { enterpriseHostOf } from "@/lib/github/endpoints";
import { type LiveReader, peekLive } from "@/lib/github/live";
import type { LiveQuery } from "@/lib/github/model";
import { latestHandover } from "@/lib/mail/handover";
import { anchorsOf } from "../anchors";
import type { Evidence, Faults, SeatRecord } from "../evidence";
import { findLane } from "../lane";
import { workIn } from "../situation";
import { statementsOf } from "../statements";
import type { Work } from "../triage/triage";
import type { CheckKey } from "../views";
import { liveQueryOf } from "../watched";
import { readHandoverFile } from "./handover-file";
import { readLaneClaims } from "./lanes";
import { mailOf, readInbox, readOutbox } from "./mail";
import { laneOf, readPlaces } from "./places";
import { recall, recallAhead } from "./recall";
import type { Subject } from "./subject";
import { readCheckpoint, readTurns } from "./turns";
import { readWorkFiles } from "./work-files";

/** Reads one source of a check. A fault is noted against that check, and the rest go on. */
type Attempt = <T>(key: CheckKey, fallback: T, read: () => Promise<T>) => Promise<T>;

const NO_INBOX = { unread: [], unreadTotal: 0, readSince: [] };
const NO_OUTBOX = { commitments: [], othersCommitments: 0, sent: [], sentBefore: [] };

function attemptFor({ seat }: Subject, faults: Faults = {}): Attempt {
  return (key, fallback, read) =>
    read().catch((error: unknown) => {
      log.warn({ err: error, check: key, seat: seat.name }, "A recovery check could not read its source");
      faults[key] = messageOf(error).trim().split("\n").at(-1) || "no reason given";
      return fallback;
    });
}

/** All but the mail. */
async function readOwnRecord(ctx: Context, subject: Subject, attempt: Attempt): Promise<SeatRecord> {
  const { seat, session, sessionId, project } = subject;
  const db = ctx.store.read;
  const now = ctx.now();
  const enterpriseHost = enterpriseHostOf(ctx.env);
  // Read first, as it bounds which of the other mail still matters.
  const handover = await attempt("sunset-body", null, async () => {
    const message = await latestHandover(db, seat.id, sessionId, now);
    return message && mailOf(message, now);
  });
  const { turns, firstTurn, sessionIds } = await attempt(
    "recency",
    { turns: [], firstTurn: null, sessionIds: [] },
    () => readTurns(db, subject, handover),
  );
  const places = await attempt(
    "live-state",
    { checkout: null, siblingLanes: [], siblingRefs: [], formerAssignees: {} },
    () => readPlaces(db, subject, enterpriseHost, now),
  );
  return {
    seat: { name: seat.name, harness: seat.harness, host: seat.host, project: project.name },
    repo: project.repo ?? session?.laneRepo ?? null,
    enterpriseHost,
    sessionLane: session && laneOf(session),
    claims: await attempt("recency", undefined, () => readLaneClaims(db, subject)),
    sessionAt: session?.lastActivityAt ?? null,
    handover,
    handoverFile: handover
      ? null
      : await attempt("sunset-body", null, () => readHandoverFile(db, subject, places.checkout)),
    turns,
    firstTurn,
    checkpoint: await attempt("recency", null, () =>
      readCheckpoint(db, seat.id, sessionIds, handover, turns),
    ),
    ...places,
    ...NO_INBOX,
    ...NO_OUTBOX,
  };
}

async function readRecord(ctx: Context, subject: Subject, attempt: Attempt): Promise<SeatRecord> {
  const own = await readOwnRecord(ctx, subject, attempt);
  const source = [ctx.store.read, subject, own.handover, ctx.now()] as const;
  return {
    ...own,
    ...(await attempt("mailbox", NO_INBOX, async () =>
      readInbox(...source, await heldAfter(ctx.store.read, ctx, subject.seat.id, subject.sessionId)),
    )),
    ...(await attempt("outbox", NO_OUTBOX, () => readOutbox(...source))),
  };
}

function queryOf(record: SeatRecord): LiveQuery {
  const statements = statementsOf(record);
  return liveQueryOf(record, statements, findLane(record, statements));
}

/** Asks GitHub and the embeddings endpoint what a recovery would ask them now, so that their answers are at hand. */
export async function gatherAhead(ctx: Context, subject: Subject, readGithub: LiveReader): Promise<void> {
  const record = await readRecord(ctx, subject, attemptFor(subject));
  const statements = statementsOf(record);
  const lane = findLane(record, statements);
  await Promise.all([
    readGithub(ctx, liveQueryOf(record, statements, lane)),
    recallAhead(ctx, subject, anchorsOf(record, statements, lane), record.turns),
  ]);
}

/** The agent's work as mail may name it, by the store alone. */
export async function gatherWork(ctx: Context, subject: Subject): Promise<Work> {
  const record = await readOwnRecord(ctx, subject, attemptFor(subject));
  const live = await peekLive(ctx, queryOf(record));
  return workIn({ ...record, live, anchors: [], recalled: [], githubLogin: null, faults: {} });
}

/** All the reading that a recovery does. It changes nothing but GitHub's cache. */
export async function gatherEvidence(
  ctx: Context,
  subject: Subject,
  readGithub: LiveReader,
  forHook: boolean,
): Promise<Evidence> {
  const faults: Faults = {};
  const attempt = attemptFor(subject, faults);
  const record = await readRecord(ctx, subject, attempt);
  const statements = statementsOf(record);
  const lane = findLane(record, statements);
  const anchors = anchorsOf(record, statements, lane);
  // GitHub is asked first, and answers while the memories are searched.
  const live = readGithub(ctx, liveQueryOf(record, statements, lane));
  return {
    ...record,
    anchors,
    workFiles: await attempt("mailbox", [], () =>
      readWorkFiles(ctx.store.read, subject.seat.id, record, ctx.now()),
    ),
    ...(await attempt("semantic", { recalled: [] }, () =>
      recall(ctx, subject, anchors, record.turns, !forHook),
    )),
    live: await live,
    githubLogin: await attempt("live-state", null, () => githubLogin(ctx)),
    faults,
  };
}
