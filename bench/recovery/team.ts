import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { asSystem, type Context } from "@/lib/core/context";
import { openRuntime } from "@/lib/core/open-runtime";
import type { Snapshot } from "@/lib/hooks/snapshot-model";
import { fetchAhead } from "@/lib/recovery/fetch-ahead";
import { prepareInjection } from "@/lib/recovery/inject";
import { addSeat } from "@/lib/seats/add";
import type { Github } from "@/tests/support/github";

/** Bytes: what one hook may inject. */
export const BUDGET = 10_000;
export const SNAPSHOT_MESSAGES = 20;
const SNAPSHOT_CHARACTERS = 500;

export type Said = Snapshot["messages"][number];

export interface Member {
  id: string;
  ctx: Context;
}

export interface Team {
  folder: string;
  system: Context;
  setClock(at: Date): void;
  addMember(name: string, place: { repo: string; harness?: string; dir?: string }): Promise<Member>;
}

/** An empty SQLite store with a scratch home and a clock that moves only when told, removed after `use`. */
export async function withTeam<T>(github: Github, use: (team: Team) => Promise<T>): Promise<T> {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "watchbill-bench-")));
  const env = { HOME: folder, PATH: process.env.PATH, ...github.env, GITHUB_TOKEN: github.token };
  const { runtime } = await openRuntime(env);
  let now = new Date();
  const system = asSystem({ ...runtime, now: () => now });
  try {
    return await use({
      folder,
      system,
      setClock(at) {
        now = at;
      },
      async addMember(name, place) {
        const { id } = await addSeat.invoke(system, { name, harness: "claude-code", ...place });
        return { id, ctx: { ...system, caller: { kind: "seat", id, name, sessionId: null } } };
      },
    });
  } finally {
    await runtime.store.close();
    rmSync(folder, { recursive: true, force: true });
  }
}

export function createCheckout(team: Team, repo: string, branch: string): string {
  const dir = join(team.folder, "work", repo);
  mkdirSync(dir, { recursive: true });
  const env = { PATH: process.env.PATH, HOME: team.folder } as unknown as NodeJS.ProcessEnv;
  const git = (...args: string[]): unknown => execFileSync("git", args, { cwd: dir, env });
  git("init", "--quiet", "--initial-branch", branch);
  git("remote", "add", "origin", `https://github.com/${repo}.git`);
  return dir;
}

export interface Compaction {
  seatId: string;
  sessionId: string;
  conversation: readonly Said[];
}

export function compactingSeat(team: Team, { seatId, sessionId, conversation }: Compaction) {
  const target = { seatId, sessionId };
  const snapshot: Snapshot = {
    takenAt: team.system.now().toISOString(),
    messages: conversation
      .slice(-SNAPSHOT_MESSAGES)
      .map(({ role, text }) => ({ role, text: text.slice(0, SNAPSHOT_CHARACTERS) })),
    path: `/home/dev/.watchbill/sessions/claude-code-${sessionId}/RECENT.md`,
  };
  return {
    fetchAhead: (): Promise<void> => fetchAhead(team.system, target),
    async brief(): Promise<string> {
      const options = { occasion: "compaction", snapshot, budget: BUDGET } as const;
      return (await prepareInjection(team.system, target, options)).brief;
    },
  };
}

/** What the hooks do on either side of a compaction. */
export async function briefAfter(team: Team, compaction: Compaction): Promise<string> {
  const seat = compactingSeat(team, compaction);
  await seat.fetchAhead();
  return seat.brief();
}
