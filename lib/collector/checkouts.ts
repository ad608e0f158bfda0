import { isAbsolute } from "node:path";

import { recordChange } from "@/lib/changes/record";
import { isExcluded } from "@/lib/client/excluded";
import { readLocalSettings } from "@/lib/client/local-settings";
import type { Runtime } from "@/lib/core/context";
import { log } from "@/lib/core/log";

import { liveSince } from "@/lib/seats/presence";
import { locateCheckout } from "./checkout";
import { readCheckout } from "./checkout-state";
import { saveCheckout } from "./save-checkout";

/** A checkout in which no agent has done anything is looked at this often. */
const QUIET_REFRESH_MS = 60_000;
const BUSY_REFRESH_MS = 5000;

interface Wanted {
  seatIds: Set<string>;
  activeAt: number;
}

type LiveSession = { id: string; cwd: string | null; checkoutDir: string | null };

/** An agent can move into another worktree of its repository. It keeps its seat, but not its checkout. */
async function followMove(runtime: Runtime, session: LiveSession): Promise<void> {
  const { id, cwd, checkoutDir } = session;
  if (!cwd || !checkoutDir || cwd === checkoutDir || !isAbsolute(cwd)) return;
  const now = await locateCheckout(cwd);
  if (!now || now.root === checkoutDir || now.mainDir !== (await locateCheckout(checkoutDir))?.mainDir)
    return;
  await runtime.store.write((tx) =>
    tx.session.updateMany({ where: { id }, data: { checkoutDir: now.root } }),
  );
  session.checkoutDir = now.root;
}

async function report(runtime: Runtime, dir: string, seatIds: Iterable<string>): Promise<void> {
  const state = await readCheckout(dir);
  await runtime.store.write(async (tx) => {
    if (!(await saveCheckout(tx, runtime, { host: runtime.host, dir }, state))) return;
    for (const seatId of seatIds) await recordChange(tx, runtime, "seat", seatId);
  });
}

/** Each call reports those checkouts that are due: of live sessions, and of seats added with a folder. */
export function createCheckoutReporter(runtime: Runtime): () => Promise<void> {
  const { host } = runtime;
  const db = runtime.store.read;
  const reported = new Map<string, { at: number; activeAt: number }>();
  let cwds = new Map<string, string | null>();

  async function wantedCheckouts(): Promise<Map<string, Wanted>> {
    const sessions = await db.session.findMany({
      where: {
        seat: { host },
        role: "main",
        activity: { not: "ended" },
        lastActivityAt: { gt: liveSince(runtime.now()) },
      },
      select: { id: true, seatId: true, cwd: true, checkoutDir: true, lastActivityAt: true },
    });
    const seats = await db.seat.findMany({ where: { host, named: true }, select: { id: true, dir: true } });
    for (const session of sessions)
      if (cwds.get(session.id) !== session.cwd) await followMove(runtime, session);
    cwds = new Map(sessions.map(({ id, cwd }) => [id, cwd]));

    const wanted = new Map<string, Wanted>();
    const settings = readLocalSettings(runtime.env);
    const want = (dir: string | null, seatId: string, activeAt: number): void => {
      if (!dir || !isAbsolute(dir) || isExcluded(runtime.env, settings, dir)) return;
      const { seatIds, activeAt: other } = wanted.get(dir) ?? { seatIds: new Set<string>(), activeAt };
      wanted.set(dir, { seatIds: seatIds.add(seatId), activeAt: Math.max(activeAt, other) });
    };
    for (const session of sessions)
      want(session.checkoutDir, session.seatId, session.lastActivityAt.getTime());
    for (const seat of seats) want(seat.dir, seat.id, 0);
    return wanted;
  }

  return async () => {
    for (const [dir, { seatIds, activeAt }] of await wantedCheckouts()) {
      const last = reported.get(dir);
      const at = runtime.now().getTime();
      if (last && at - last.at < (last.activeAt === activeAt ? QUIET_REFRESH_MS : BUSY_REFRESH_MS)) continue;
      reported.set(dir, { at, activeAt });
      await report(runtime, dir, seatIds).catch((error: unknown) =>
        log.warn({ err: error, dir }, "cannot report a checkout"),
      );
    }
  };
}
