import { HOOK_DIALECTS } from "@/lib/harnesses/hook-registry";
import { findHarness } from "@/lib/harnesses/registry";
import { hooksKeepUp } from "@/lib/ingest/hooked";
import { isLive, type SessionActivity } from "./presence";
import type { SeatView } from "./views";

type Hooks = SeatView["hooks"];
type Machine = { host: string; harness: string };
type HookedSeat = Machine & { id: string; dir: string | null };
type Session = SessionActivity & { id: string };

export interface HookFacts {
  /** `project` is empty for the whole machine's. */
  installations: readonly (Machine & { project: string; present: boolean; at: Date })[];
  /** The recent sessions whose hooks have been heard. */
  heard: readonly (Machine & { sessionId: string; seatId: string; startedAt: Date; heardAt: Date })[];
}

function covers(project: string, dir: string | null): boolean {
  return project === "" || dir === project || ["/", "\\"].some((slash) => dir?.startsWith(project + slash));
}

function plain(state: Hooks["state"], reason: string, fix: string | null = null): Hooks {
  return { state, reason, fix, wholeMachine: false };
}

function silence({ host, harness }: Machine, wholeMachine: boolean): Hooks {
  const label = findHarness(harness)?.label ?? harness;
  return {
    state: "silent",
    wholeMachine,
    reason: wholeMachine
      ? `${label} is at work on ${host}, but its hooks are silent, so no brief will follow a compaction.`
      : "Its transcript grows, but its hooks are silent, so no brief will follow a compaction.",
    fix: wholeMachine
      ? "Run `watchbill doctor` there, and restart agents that are older than the connection."
      : "Restart the agent. If that does not help, run `watchbill doctor` on its machine, and see that WATCHBILL_DISABLE is not set.",
  };
}

export function hooksOf(seat: HookedSeat, sessions: readonly Session[], facts: HookFacts, now: Date): Hooks {
  if (!HOOK_DIALECTS.has(seat.harness)) return plain("none", "Watchbill has no hooks for this harness.");
  const here = ({ host, harness }: Machine): boolean => host === seat.host && harness === seat.harness;
  const reports = facts.installations.filter((report) => here(report) && covers(report.project, seat.dir));
  const installed = reports.find(({ present }) => present);
  // What was heard before the hooks were last installed or removed says nothing of them now.
  const since = installed?.at.getTime() ?? Math.max(0, ...reports.map(({ at }) => at.getTime()));
  const heard = facts.heard.filter((hook) => here(hook) && hook.heardAt.getTime() >= since);
  const own = heard.filter(({ seatId }) => seatId === seat.id);

  for (const session of sessions.filter((row) => isLive(row, now))) {
    const hook = own.find(({ sessionId }) => sessionId === session.id) ?? null;
    const expected = hook || (installed && session.lastActivityAt > installed.at);
    // An agent without hooks cannot say that it has ended. A later one in its place says so for it.
    const restarted = own.some(({ startedAt }) => startedAt > session.lastActivityAt);
    if (!expected || restarted || hooksKeepUp(hook, session.lastActivityAt)) continue;
    const othersHeard = heard.some((other) => hooksKeepUp(other, session.lastActivityAt));
    return silence(seat, installed?.project === "" && !othersHeard);
  }
  if (own.length > 0) return plain("active", "Its hooks report, and a brief follows each compaction.");
  if (installed) return plain("installed", "Its hooks are installed, and have not been heard lately.");
  const fix = `Run \`watchbill connect ${seat.harness}\` once on ${seat.host}.`;
  return plain("none", "It has no hooks, so no brief will follow a compaction.", fix);
}
