import { open, realpath } from "node:fs/promises";
import { join } from "node:path";
import { clip, storable } from "@/lib/core/text";
import type { DirectionFile } from "@/lib/github/model";
import type { CheckoutReport } from "@/lib/seats/checkout-report";
import { redactText } from "@/lib/transcripts/redact";
import { defaultBranchOf, locateCheckout, remoteOf } from "./checkout";
import { statOf } from "./files";
import { git, gitStatus } from "./git";
import { isInside } from "./listing";

const DIRECTION_FILES = ["VISION.md", "ROADMAP.md", "AGENTS.md", "CLAUDE.md"];
const HANDOVER_FILES = [".agents/", ".claude/", ".codex/", ""].flatMap((folder) =>
  ["handover.md", "HANDOVER.md", "handoff.md", "HANDOFF.md"].map((name) => folder + name),
);
const DIRECTION_BYTES_READ = 64 * 1024;
const MAX_DIRECTION = 12_000;
const MAX_UNCOMMITTED = 100;
const RECENT_COMMITS = 10;
const MAX_LINE = 300;

type GitState = NonNullable<CheckoutReport["git"]>;

const safe = (text: string, max: number): string => storable(clip(redactText(text), max));
const isoTime = (seconds: string): string => new Date(Number(seconds) * 1000).toJSON() ?? "";

async function recentCommits(root: string): Promise<GitState["recentCommits"]> {
  const output = await git(root, ["log", `-${RECENT_COMMITS}`, "--format=%H %ct %s"]);
  return [...(output ?? "").matchAll(/^(\w+) (\d+) (.*)$/gm)].map(([, sha = "", at = "", subject = ""]) => ({
    sha,
    subject: safe(subject, MAX_LINE),
    at: isoTime(at),
  }));
}

async function readGit(root: string): Promise<GitState> {
  const status = await gitStatus(root);
  // An empty list would say that the checkout is clean.
  if (status === null) throw new Error(`git status failed in ${root}`);
  const remote = await remoteOf(root);
  return {
    remoteUrl: remote && safe(remote.url, MAX_LINE),
    branch: (await git(root, ["branch", "--show-current"]))?.trim() || null,
    defaultBranch: await defaultBranchOf(root, remote),
    uncommitted: status
      .split("\0", MAX_UNCOMMITTED)
      .filter(Boolean)
      .map((entry) => safe(entry.slice(3), MAX_LINE)),
    recentCommits: await recentCommits(root),
  };
}

async function readHead(path: string): Promise<string> {
  const file = await open(path);
  const { buffer, bytesRead } = await file
    .read(Buffer.alloc(DIRECTION_BYTES_READ))
    .finally(() => file.close());
  const encoding = buffer[0] === 0xff && buffer[1] === 0xfe ? "utf-16le" : "utf-8";
  return new TextDecoder(encoding).decode(buffer.subarray(0, bytesRead)).replaceAll("\r\n", "\n");
}

async function readDocument(
  root: string,
  name: string,
  state: GitState | null,
): Promise<DirectionFile | null> {
  const stats = statOf(join(root, name));
  if (!stats?.isFile()) return null;
  const target = await realpath(join(root, name));
  // A repository could otherwise link its rules to any file of the user's.
  if (!isInside(target, await realpath(root))) return null;
  // A fresh clone gives every file a new time, so the commit's is the one that tells.
  const committed =
    state &&
    !state.uncommitted.includes(name) &&
    (await git(root, ["log", "-1", "--format=%ct", "--", target]));
  const changedAt = committed ? isoTime(committed) : stats.mtime.toISOString();
  return { path: name, text: safe(await readHead(target), MAX_DIRECTION), changedAt };
}

export async function readCheckout(dir: string): Promise<CheckoutReport> {
  if (!statOf(dir)?.isDirectory()) return { exists: false, git: null, direction: [] };
  const root = (await locateCheckout(dir))?.root;
  const state = root ? await readGit(root) : null;
  const read = async (names: readonly string[]): Promise<DirectionFile[]> =>
    (await Promise.all(names.map((name) => readDocument(root ?? dir, name, state)))).filter(
      (file) => file !== null,
    );
  const [handover] = (await read(HANDOVER_FILES)).sort((a, b) =>
    (b.changedAt ?? "").localeCompare(a.changedAt ?? ""),
  );
  return { exists: true, git: state, direction: await read(DIRECTION_FILES), ...(handover && { handover }) };
}
