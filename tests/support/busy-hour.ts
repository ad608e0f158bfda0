import { asSystem, type Runtime } from "@/lib/core/context";
import { refreshLanes } from "@/lib/github/refresh";
import { hintsOf } from "@/lib/github/webhook/hints";
import { addHints } from "@/lib/github/webhook/waiting";
import { settleCommitments } from "@/lib/mail/settle-commitments";
import { listWork } from "@/lib/work/list";
import { refreshWork } from "@/lib/work/refresh";
import type { Github, World } from "./github";

const SEATS = 200;
const REPOS = 40;
const PER_REPO = SEATS / REPOS;
const HOUR_MS = 3_600_000;

const upTo = (count: number) => Array.from({ length: count }, (_, n) => n);
const repoOf = (seat: number) => `acme/app${seat % REPOS}`;
const issueOf = (seat: number) => 1 + Math.floor(seat / REPOS);

/** Forty repositories, in which every lane has a pull request with checks. Two have more issues than are read. */
export function busyWorld(): World {
  const repo = (n: number) => ({
    issues: upTo(n < 2 ? 320 : n < 8 ? 60 : 12).map((at) => ({ number: at + 1 })),
    pulls: upTo(PER_REPO).map((at) => ({
      number: 1001 + at,
      branch: `work-on-it-${"abcde"[at]}`,
      closes: [`#${at + 1}`],
      checks: [{ name: "test", conclusion: "success" }],
    })),
  });
  return { repos: Object.fromEntries(upTo(REPOS).map((n) => [repoOf(n), repo(n)])) };
}

/** Each seat holds a lane, a quarter of them a branch, and has promised something about another issue. */
export async function seatBusyTeam(runtime: Runtime) {
  const createdAt = runtime.now();
  await runtime.store.write(async (tx) => {
    await tx.project.createMany({
      data: upTo(REPOS).map((n) => ({
        id: repoOf(n),
        key: repoOf(n),
        name: repoOf(n),
        repo: repoOf(n),
        createdAt,
      })),
    });
    await tx.seat.createMany({
      data: upTo(SEATS).map((n) => ({
        id: `seat${n}`,
        name: `seat${n}`,
        harness: "codex",
        host: runtime.host,
        projectId: repoOf(n),
        createdAt,
        connectedAt: createdAt,
      })),
    });
    await tx.laneClaim.createMany({
      data: upTo(SEATS).map((n) => ({
        ...{
          seatId: `seat${n}`,
          projectId: repoOf(n),
          laneRepo: repoOf(n),
          claimedAt: createdAt,
          state: "held",
          current: true,
        },
        ...(n % 4 === 0
          ? { laneBranch: `work-on-it-${"abcde"[issueOf(n) - 1]}` }
          : { laneNumber: issueOf(n) }),
      })),
    });
    const { seq } = await tx.message.create({
      data: {
        ...{
          id: "MESSAGE:plans",
          threadId: "plans",
          projectId: repoOf(0),
          senderKind: "seat",
          senderId: "seat0",
          senderName: "seat0",
        },
        ...{
          address: "AGENT:*",
          subject: "Plans",
          body: "",
          priority: "normal",
          sentAt: createdAt,
          tags: [],
          refs: [],
        },
      },
    });
    await tx.commitment.createMany({
      data: upTo(SEATS).map((n) => ({
        messageSeq: seq,
        seatId: `seat${n}`,
        kind: "promise",
        text: "Next",
        ref: `${repoOf(n)}#${issueOf(n) + PER_REPO}`,
        detected: false,
        createdAt,
      })),
    });
  });
}

/** Runs the server's three chores that read GitHub for an hour of `advance`, from an empty cache. */
export async function runBusyHour(
  runtime: Runtime,
  github: Github,
  { advance, stepMs, eventsAnHour }: { advance(ms: number): void; stepMs: number; eventsAnHour: number },
) {
  const ctx = asSystem(runtime);
  // GitHub's own count stays high, so that it is the pacing which is measured and not the reserve.
  github.limit = { remaining: 1_000_000, resetAt: new Date(runtime.now().getTime() + HOUR_MS) };
  let events = 0;
  for (let at = 0; at < HOUR_MS; at += stepMs) {
    const hints: string[][] = [];
    for (; events < (eventsAnHour * at) / HOUR_MS; events++) {
      const seat = (events * 7) % SEATS;
      const repository = { full_name: repoOf(seat) };
      const check_run = { pull_requests: [{ number: 1000 + issueOf(seat) }] };
      hints.push(
        events % 10 === 9
          ? hintsOf("issues", { repository, issue: { number: issueOf(seat) } })
          : hintsOf("check_run", { repository, check_run }),
      );
    }
    await addHints(ctx, hints.flat());
    await refreshLanes(ctx);
    await refreshWork(ctx);
    if (at % 15_000 < stepMs) await settleCommitments(ctx);
    advance(stepMs);
  }
  const { lanes, repos } = await listWork(ctx, {});
  const minutesOld = (items: { readAt: string | null }[]) =>
    Math.max(...items.map(({ readAt }) => (runtime.now().getTime() - Date.parse(readAt ?? "")) / 60_000));
  return {
    lanes,
    points: github.requests.reduce((sum, request) => sum + request.points(), 0),
    queries: github.requests.filter(({ query }) => query !== null).length,
    restRequests: github.requests.filter(({ query }) => query === null).length,
    oldest: {
      pull: minutesOld(lanes.flatMap(({ pulls }) => pulls)),
      lane: minutesOld(lanes),
      backlog: minutesOld(repos),
    },
  };
}
