import { refreshLanes } from "@/lib/github/refresh";
import { claimLane } from "@/lib/lanes/claim";
import { listWork } from "@/lib/work/list";
import { listNextWork } from "@/lib/work/next/list";
import { refreshWork } from "@/lib/work/refresh";
import type { IssueStanding } from "@/lib/work/views";
import { insertSeat } from "@/tests/support/rows";
import { MINUTE, REPO, withGithub } from "../github/setup";

export async function withWork(...given: Parameters<typeof withGithub>) {
  const test = await withGithub(...given);
  const { runtime, system, clock, asRole } = test;

  async function seat(name: string, lane?: string) {
    const ctx = test.asSeat(await insertSeat(runtime, name, { repo: REPO }));
    if (lane) await claimLane(ctx, { lane });
    return ctx;
  }
  /** Lets some minutes pass, and the chores catch up. */
  async function poll(minutes = 3) {
    clock.advance(minutes * MINUTE);
    await refreshLanes(system);
    await refreshWork(system);
    await refreshWork(system);
  }
  const lanes = async (role: "viewer" | "reader" = "viewer") =>
    Object.fromEntries(
      (await listWork(asRole(role), {})).lanes.map((lane) => [lane.id.replace(REPO, ""), lane]),
    );
  const next = async (standing: IssueStanding = "ready") =>
    (await listNextWork(asRole("viewer"), { standing })).issues.map(
      ({ ref, reasons }) => `${ref.replace(REPO, "")} ${reasons[0]?.text}`,
    );
  return { ...test, seat, poll, lanes, next };
}
