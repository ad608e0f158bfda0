import type { Context } from "@/lib/core/context";
import { messageOf } from "@/lib/core/errors";
import { log } from "@/lib/core/log";
import { githubLogin } from "@/lib/github/connection";
import { enterpriseHostOf } from "@/lib/github/endpoints";
import { readLive } from "@/lib/github/live";
import { latestHandover } from "@/lib/mail/handover";
import { anchorsOf } from "../anchors";
import type { Evidence, Faults, SeatRecord } from "../evidence";
import { findLane } from "../lane";
import { statementsOf } from "../statements";
import type { CheckKey } from "../views";
import { liveQueryOf } from "../watched";
import { mailOf, readInbox, readOutbox } from "./mail";
import { laneOf, readPlaces } from "./places";
import type { Subject } from "./subject";
import { readCheckpoint, readTurns, recall } from "./turns";

/** Reads one source of a check. A fault is noted against that check, and the rest go on. */
type Attempt = <T>(key: CheckKey, fallback: T, read: () => Promise<T>) => Promise<T>;

async function readRecord(ctx: Context, subject: Subject, attempt: Attempt): Promise<SeatRecord> {
  const { seat, session, sessionId, project } = subject;
  const db = ctx.store.read;
  const now = ctx.now();
  const enterpriseHost = enterpriseHostOf(ctx.env);
  // Read first, as it bounds which of the other mail still matters.
  const handover = await attempt("sunset-body", null, async () => {
    const message = await latestHandover(db, seat.id, sessionId, now);
    return message && mailOf(message, now);
  });
  const { turns, firstTurn } = await attempt("recency", { turns: [], firstTurn: null }, () =>
    readTurns(db, subject, now),
  );
  return {
    seat: { name: seat.name, harness: seat.harness, host: seat.host, project: project.name },
    repo: project.repo ?? session?.laneRepo ?? null,
    enterpriseHost,
    sessionLane: session && laneOf(session),
    sessionAt: session?.lastActivityAt ?? null,
    handover,
    ...(await attempt("mailbox", { unread: [], unreadTotal: 0, readSince: [] }, () =>
      readInbox(db, seat.id, handover, now),
    )),
    ...(await attempt("outbox", { commitments: [], sent: [] }, () => readOutbox(db, seat.id, handover, now))),
    turns,
    firstTurn,
    checkpoint: await attempt("recency", null, () => readCheckpoint(db, subject, handover, turns)),
    ...(await attempt("live-state", { checkout: null, siblingLanes: [], formerAssignees: {} }, () =>
      readPlaces(db, subject, enterpriseHost, now),
    )),
  };
}

/** All the reading that a recovery does. It changes nothing but GitHub's cache. */
export async function gatherEvidence(ctx: Context, subject: Subject): Promise<Evidence> {
  const faults: Faults = {};
  const attempt: Attempt = (key, fallback, read) =>
    read().catch((error: unknown) => {
      log.warn(
        { err: error, check: key, seat: subject.seat.name },
        "A recovery check could not read its source",
      );
      faults[key] = messageOf(error).trim().split("\n").at(-1) || "no reason given";
      return fallback;
    });

  const record = await readRecord(ctx, subject, attempt);
  const statements = statementsOf(record);
  const lane = findLane(record, statements);
  const anchors = anchorsOf(record, statements, lane);
  return {
    ...record,
    anchors,
    recalled: await attempt("semantic", [], () => recall(ctx, subject, anchors, record.turns)),
    // Live state decides, so the cache will not do unless GitHub fails.
    live: await readLive(ctx, liveQueryOf(record, statements, lane), { maxAgeMs: 0 }),
    githubLogin: await attempt("live-state", null, () => githubLogin(ctx)),
    faults,
  };
}
