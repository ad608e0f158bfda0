import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { SeatView } from "@/lib/seats/views";
import { startGithub } from "./github";
import { startServer } from "./server";
import { appendTo, claudeSession, codexSession } from "./transcripts";

const AREAS = [
  "billing",
  "search",
  "uploads",
  "themes",
  "export",
  "auth",
  "charts",
  "import",
  "docs",
  "sync",
];
const LONG_REPO =
  "an-organisation-with-a-very-long-name/and-a-repository-whose-name-is-longer-than-that-still";
const LONG_TITLE =
  "Reconcile every customer's ledger with the bank's statements, in each of the currencies that we take";
const REPOS = ["acme/grid", "acme/api", LONG_REPO, "acme/web"];
const DAY_MS = 24 * 60 * 60_000;

export interface CrowdOptions {
  /** How many of the seats, the last ones, stopped weeks ago. */
  old?: number;
  /** Nobody needs attention. Otherwise one seat in ten is yellow, and one in twenty orange. */
  calm?: boolean;
}

/** Every sixth is as long as a name made from a folder gets, and every other one of those has nowhere to break. */
function nameOf(index: number) {
  const name = `${AREAS[index % AREAS.length]}-${String(index).padStart(3, "0")}`;
  if (index % 6 !== 2) return name;
  return name.padEnd(56, index % 12 === 2 ? "-reconciliation_of_customer_ledgers" : "w");
}

/** Written by hand, since git would take seconds for hundreds. */
function writeCheckout(dir: string, repo: string, branch: string) {
  for (const folder of ["objects", "refs"]) mkdirSync(join(dir, ".git", folder), { recursive: true });
  writeFileSync(join(dir, ".git", "HEAD"), `ref: refs/heads/${branch}\n`);
  writeFileSync(join(dir, ".git", "config"), `[remote "origin"]\n\turl = https://github.com/${repo}.git\n`);
}

function writeAgent(home: string, index: number, daysAgo: number, calm: boolean) {
  const name = nameOf(index);
  const [cwd, repo, branch] = [join(home, "work", name), REPOS[index % REPOS.length]!, `fix/${name}`];
  writeCheckout(cwd, repo, branch);
  const codex = index % 3 === 1;
  let before = daysAgo * DAY_MS + 30 * 60_000;
  const session = (codex ? codexSession : claudeSession)({
    cwd,
    branch,
    now: () => new Date(Date.now() - before),
  });
  const file = join(home, codex ? ".codex" : ".claude", session.relativePath);
  const sizeAt = (percent: number) => Math.round(percent * (codex ? 2448 : 1670));
  const full = !calm && index % 20 === 5 ? 93 : !calm && index % 10 === 3 ? 84 : 25 + ((index * 7) % 45);

  const lines = [session.start()];
  for (let turn = 1; turn <= 6; turn++) {
    before -= 5 * 60_000;
    const tokens = sizeAt((full * turn) / 6);
    lines.push(
      session.prompt(`Fix the tests of ${name}`),
      session.command(`npm test -- ${name}`, { output: `The tests of ${name} pass`, tokens }),
      session.reply(`The tests of ${name} are fixed.`, tokens),
    );
  }
  appendTo(file, ...lines);
  return {
    name,
    repo,
    pull: { number: 100 + index, branch, title: name.length > 50 ? LONG_TITLE : `Fix the tests of ${name}` },
    /** It replies, with a context at this share of its limit. */
    fill: (percent: number) => appendTo(file, session.reply(`At ${percent}%.`, sizeAt(percent))),
  };
}

/**
 * The built server on any number of made-up seats (0, 12, 200), in four repositories, with very long names among
 * them. `stageScene` has twelve with more of a past: mail, recoveries and wakes.
 */
export async function stageCrowd(size: number, { old = 0, calm = false }: CrowdOptions = {}) {
  const home = realpathSync(mkdtempSync(join(tmpdir(), "watchbill-crowd-")));
  const folders = [".claude", ".codex"].map((folder) => join(home, folder));
  for (const folder of folders) mkdirSync(folder);
  const agents = Array.from({ length: size }, (_, index) =>
    writeAgent(home, index, index < size - old ? 0 : 20, calm),
  );
  const pullsOf = (repo: string) => agents.filter((agent) => agent.repo === repo).map(({ pull }) => pull);
  const github = await startGithub({
    repos: Object.fromEntries(REPOS.map((repo) => [repo, { pulls: pullsOf(repo) }])),
  });
  const args = folders.flatMap((folder) => ["--watch", folder]);
  const server = await startServer({ home, args, env: { ...github.env, GITHUB_TOKEN: github.token } });
  const { token } = JSON.parse((await server.cli(["token", "create", "--role", "admin", "--json"])).stdout);

  async function rest(path: string, body?: object, method = body ? "POST" : "GET") {
    const request = { method, headers: { authorization: `Bearer ${token}` }, body: JSON.stringify(body) };
    const response = await fetch(`${server.url}/api/v1${path}`, request);
    if (!response.ok) throw new Error(await response.text());
    return response.json();
  }
  async function stop() {
    await server.stop();
    await github.close();
    rmSync(home, { recursive: true, force: true });
  }

  // However slow the machine, it is given up only when nothing moves any more.
  let progress = { state: "", at: Date.now() };
  for (;;) {
    const seats: SeatView[] = (await rest("/seats?limit=500")).seats;
    const ready = seats.filter(({ lane, presence }) => lane?.readAt || presence === "offline").length;
    if (ready === size) break;
    const state = `Of ${size} seats, ${seats.length} have appeared and ${ready} have had their lane read`;
    if (state !== progress.state) progress = { state, at: Date.now() };
    if (Date.now() - progress.at > 60_000) {
      await stop();
      throw new Error(`${state}:\n${server.output()}`);
    }
    await sleep(200 + size * 3);
  }
  return { server, github, agents, rest, stop };
}

export type Crowd = Awaited<ReturnType<typeof stageCrowd>>;
