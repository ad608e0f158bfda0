import { existsSync } from "node:fs";
import { readdir, readlink } from "node:fs/promises";
import { basename, dirname } from "node:path";
import { isRunning } from "@/lib/hooks/client/processes";
import type { Reach } from "@/lib/hooks/client/reach";
import { readRecords } from "@/lib/transcripts/lines";
import { parseObject } from "@/lib/transcripts/lines/salvage";
import { objectOf } from "../../fields";
import { LOCKS_FOLDER, lockOf } from "../whereabouts";

/** Null where the system does not show them. */
async function filesOpenIn(pid: number | undefined): Promise<string[] | null> {
  const folder = `/proc/${pid}/fd`;
  const names = await readdir(folder).catch(() => null);
  return names && Promise.all(names.map((name) => readlink(`${folder}/${name}`).catch(() => "")));
}

const threadsIn = (files: string[]): string[] =>
  files.filter((file) => basename(dirname(file)) === LOCKS_FOLDER).map((file) => basename(file, ".lock"));

/** For a session outside the daemon, which has no socket to ask. */
export async function isHeld({ pid }: Reach, harnessHome: string, threadId: string): Promise<boolean> {
  if (pid !== undefined && !isRunning(pid)) return false;
  const files = await filesOpenIn(pid);
  return files ? threadsIn(files).includes(threadId) : existsSync(lockOf(harnessHome, threadId));
}

async function isSubagent(files: string[], threadId: string): Promise<boolean> {
  const transcript = files.find((file) => file.endsWith(`${threadId}.jsonl`));
  if (!transcript) return false;
  for await (const { records } of readRecords(transcript, { growing: true })) {
    const { source } = objectOf(parseObject(records[0]?.text ?? "")?.payload);
    return "subagent" in objectOf(source);
  }
  return false;
}

/** The threads that the session's process holds beside it, sub-agents aside. */
export async function threadsBeside({ pid }: Reach, threadId: string): Promise<string[]> {
  const files = (await filesOpenIn(pid)) ?? [];
  const others = threadsIn(files).filter((other) => other !== threadId && !other.startsWith("."));
  const subagents = await Promise.all(others.map((other) => isSubagent(files, other)));
  return others.filter((_, index) => !subagents[index]);
}
