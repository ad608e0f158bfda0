import { isAbsolute } from "node:path";
import { isExcluded } from "@/lib/client/excluded";
import { readLocalSettings } from "@/lib/client/local-settings";
import { log } from "@/lib/core/log";
import { UNTIL_CUED_MS } from "@/lib/link/duty";
import type { Answered, Machine } from "@/lib/link/link";
import { Offline } from "@/lib/link/remote/faults";
import { locateCheckout } from "./checkout";
import { readCheckout } from "./checkout-state";

/** A checkout in which no agent has done anything is looked at this often. Dormant ones share that turn. */
const QUIET_REFRESH_MS = 60_000;
const BUSY_REFRESH_MS = 5000;
/**
 * Each report runs git ten times, and each run stalls the whole process while it forks. So this many checkouts take
 * turns: one a round, or a few that have never been reported.
 */
const CROWD = { from: 5, newcomersMs: 150, restMs: 2000 };

interface Wanted {
  seatIds: Set<string>;
  activeAt: number;
  dormant: boolean;
}

type LiveSession = Answered<"checkouts">["sessions"][number];

/** An agent can move into another worktree of its repository. It keeps its seat, but not its checkout. */
async function followMove({ link }: Machine, session: LiveSession): Promise<void> {
  const { id, cwd, checkoutDir } = session;
  if (!cwd || !checkoutDir || cwd === checkoutDir || !isAbsolute(cwd)) return;
  const now = await locateCheckout(cwd);
  if (!now || now.root === checkoutDir || now.mainDir !== (await locateCheckout(checkoutDir))?.mainDir)
    return;
  await link.call("moved", { sessionId: id, checkoutDir: now.root });
  session.checkoutDir = now.root;
}

/**
 * Each call reports those checkouts that are due: of live sessions, and of seats added with a folder.
 * It returns how long it is until the next one is.
 */
export function createCheckoutReporter(machine: Machine, signal?: AbortSignal): () => Promise<number> {
  const { env, link } = machine;
  const reported = new Map<string, { at: number; activeAt: number }>();
  let cwds = new Map<string, string | null>();
  let dormantAt = 0;

  async function wantedCheckouts(): Promise<Map<string, Wanted>> {
    const { sessions, seats } = await link.call("checkouts", {});
    for (const session of sessions)
      if (cwds.get(session.id) !== session.cwd) await followMove(machine, session);
    cwds = new Map(sessions.map(({ id, cwd }) => [id, cwd]));

    const wanted = new Map<string, Wanted>();
    const settings = readLocalSettings(env);
    const want = (dir: string | null, seatId: string, activeAt: number, dormant: boolean): void => {
      if (!dir || !isAbsolute(dir) || isExcluded(env, settings, dir)) return;
      const other = wanted.get(dir) ?? { seatIds: new Set<string>(), activeAt, dormant };
      wanted.set(dir, {
        seatIds: other.seatIds.add(seatId),
        activeAt: Math.max(activeAt, other.activeAt),
        dormant: dormant && other.dormant,
      });
    };
    for (const { checkoutDir, seatId, activeAt, dormant } of sessions)
      want(checkoutDir, seatId, activeAt, dormant);
    for (const seat of seats) want(seat.dir, seat.id, 0, true);
    return wanted;
  }

  function dueAt(dir: string, { activeAt, dormant }: Wanted): number {
    const last = reported.get(dir);
    // A clock that was set back would otherwise silence it for as long.
    if (!last || last.at > machine.now().getTime()) return 0;
    if (last.activeAt !== activeAt) return last.at + BUSY_REFRESH_MS;
    return Math.max(last.at, dormant ? dormantAt : 0) + QUIET_REFRESH_MS;
  }

  async function report(dir: string, { seatIds, activeAt, dormant }: Wanted): Promise<void> {
    const at = machine.now().getTime();
    try {
      await link.call("checkout", { dir, seatIds: [...seatIds], state: await readCheckout(dir) });
    } catch (error) {
      if (error instanceof Offline) throw error;
      log.warn({ err: error, dir }, "cannot report a checkout");
    }
    reported.set(dir, { at, activeAt });
    if (dormant) dormantAt = at;
  }

  return async () => {
    const waited = ([dir]: [string, Wanted]): number => reported.get(dir)?.at ?? 0;
    const all = [...(await wantedCheckouts())].sort((a, b) => waited(a) - waited(b));
    const began = performance.now();
    let turnsTaken = 0;
    for (const [dir, wanted] of all) {
      if (signal?.aborted) break;
      if (dueAt(dir, wanted) > machine.now().getTime()) continue;
      const mustWait = reported.has(dir) || performance.now() - began > CROWD.newcomersMs;
      if (all.length >= CROWD.from && turnsTaken++ > 0 && mustWait) return CROWD.restMs;
      await report(dir, wanted);
    }
    const next = all.reduce((soonest, [dir, wanted]) => Math.min(soonest, dueAt(dir, wanted)), Infinity);
    return Math.max(0, Math.min(UNTIL_CUED_MS, next - machine.now().getTime()));
  };
}
