import { existsSync, linkSync, readdirSync, readFileSync, renameSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Env } from "@/lib/core/context";
import { watchbillHome, writePrivateFile } from "@/lib/core/home";
import type { Receipt } from "../protocol";
import type { Call } from "./payload";
import { isRunning } from "./processes";
import { sessionKey } from "./session-files";

export type Spooled = { at: string } & ({ call: Call } | { receipt: Receipt });

export interface Claim {
  entry: Spooled;
  remove(): void;
  /** Unless a later entry of its kind has been spooled meanwhile. */
  putBack(): void;
}

export interface Waiting {
  session: string;
  /** Of the calling session. */
  own: boolean;
  /** Of several processes that try, one gets it. Null for the others. */
  claim(): Claim | null;
}

export interface Spool {
  add(entry: { call: Call } | { receipt: Receipt }): void;
  /** Oldest first, but the calling session's before any other's. */
  entries(first?: Call): Waiting[];
}

/** An entry is claimed by renaming it. */
const CLAIMED = /^(.+\.json)\.(\d+)\.sending$/;
/** After this long its holder's id may be another program's. */
const CLAIM_HOLDS_MS = 5 * 60_000;
const KEPT_FOR_MS = 7 * 24 * 60 * 60_000;

function spoolFolder(env: Env): string {
  return join(watchbillHome(env), "spool");
}

function spooledNames(env: Env): string[] {
  return existsSync(spoolFolder(env))
    ? readdirSync(spoolFolder(env)).filter((name) => name.endsWith(".json") || CLAIMED.test(name))
    : [];
}

function readJson<T>(path: string): T | null {
  try {
    return JSON.parse(readFileSync(path, "utf8"));
  } catch {
    return null;
  }
}

/** A later entry of a kind replaces the earlier one, so an outage of any length leaves a few files for each session. */
function nameOf(entry: { call: Call } | { receipt: Receipt }): string {
  if ("receipt" in entry) return `${sessionKey(entry.receipt)}.receipt`;
  const { moment, source } = entry.call.report;
  const kind =
    moment === "pre-compact"
      ? moment
      : source === "compact"
        ? source
        : moment === "start"
          ? moment
          : "latest";
  return `${sessionKey(entry.call.report)}.${kind}`;
}

function putBack(held: string, path: string): void {
  try {
    linkSync(held, path);
  } catch (error) {
    // Not every file system has links.
    if (!["EEXIST", "ENOENT"].includes((error as NodeJS.ErrnoException).code ?? "")) renameSync(held, path);
  }
  rmSync(held, { force: true });
}

function claim(path: string): Claim | null {
  const held = `${path}.${process.pid}.sending`;
  try {
    renameSync(path, held);
  } catch {
    return null;
  }
  // Read only now, since a later entry may have taken its place.
  const entry = readJson<Spooled>(held);
  const remove = (): void => rmSync(held, { force: true });
  if (!entry) remove();
  return entry && { entry, remove, putBack: () => putBack(held, path) };
}

/** Puts back what a process was sending when it died. */
function recoverAbandoned(env: Env): void {
  for (const name of spooledNames(env)) {
    const [, original, pid] = CLAIMED.exec(name) ?? [];
    if (!original) continue;
    const held = join(spoolFolder(env), name);
    const heldMs = Date.now() - (statSync(held, { throwIfNoEntry: false })?.ctimeMs ?? 0);
    if (heldMs > CLAIM_HOLDS_MS || !isRunning(Number(pid))) putBack(held, join(spoolFolder(env), original));
  }
}

/** `sender` tells credentials apart, so that one agent's hook does not report for another under its own token. */
export function openSpool(env: Env, sender: string): Spool {
  const suffix = `.${sender}.json`;
  return {
    add: (entry) =>
      writePrivateFile(
        join(spoolFolder(env), nameOf(entry) + suffix),
        JSON.stringify({ ...entry, at: new Date() }),
      ),
    entries(first) {
      if (spooledNames(env).length === 0) return [];
      recoverAbandoned(env);
      const found = spooledNames(env).flatMap((name) => {
        const path = join(spoolFolder(env), name);
        const at = Date.parse(readJson<Spooled>(path)?.at ?? "");
        const original = CLAIMED.exec(name)?.[1] ?? name;
        if (!(Date.now() - at < KEPT_FOR_MS)) {
          // Claiming removes a damaged one, and spares one that another process has only just put back.
          if (Number.isNaN(at) && name === original) claim(path)?.putBack();
          else rmSync(path, { force: true });
          return [];
        }
        const [session = ""] = name.split(".");
        const own = first !== undefined && session === sessionKey(first.report);
        const waiting = { session, own, at, claim: () => (name === original ? claim(path) : null) };
        return original.endsWith(suffix) ? [waiting] : [];
      });
      return found.sort((a, b) => Number(b.own) - Number(a.own) || a.at - b.at);
    },
  };
}

export function spooledCount(env: Env): number {
  return spooledNames(env).length;
}

function faultPath(env: Env): string {
  return join(watchbillHome(env), "hook-fault.json");
}

/** A hook must not print its troubles, so `watchbill doctor` does. Null clears the last one. */
export function noteHookFault(env: Env, message: string | null): void {
  if (message !== null) writePrivateFile(faultPath(env), JSON.stringify({ at: new Date(), message }));
  else if (existsSync(faultPath(env))) rmSync(faultPath(env), { force: true });
}

/** Null once a later call has gone through. */
export function lastHookFault(env: Env): { at: string; message: string } | null {
  return readJson(faultPath(env));
}
