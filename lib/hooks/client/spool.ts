import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Env } from "@/lib/core/context";
import { watchbillHome, writePrivateFile } from "@/lib/core/home";
import type { Receipt } from "../protocol";
import type { Call } from "./payload";
import { sessionKey } from "./session-files";

export type Spooled = { at: string } & ({ call: Call } | { receipt: Receipt });

export interface Spool {
  add(entry: { call: Call } | { receipt: Receipt }): void;
  /** Oldest first, but the calling session's before any other's. */
  entries(first: Call): { entry: Spooled; own: boolean; remove(): void }[];
}

const KEPT_FOR_MS = 7 * 24 * 60 * 60_000;

function spoolFolder(env: Env): string {
  return join(watchbillHome(env), "spool");
}

function spooledNames(env: Env): string[] {
  return existsSync(spoolFolder(env))
    ? readdirSync(spoolFolder(env)).filter((name) => name.endsWith(".json"))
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
      const found = spooledNames(env).flatMap((name) => {
        const path = join(spoolFolder(env), name);
        const entry = readJson<Spooled>(path);
        const own = name.startsWith(`${sessionKey(first.report)}.`);
        const remove = (): void => rmSync(path, { force: true });
        if (entry && Date.now() - Date.parse(entry.at) < KEPT_FOR_MS)
          return name.endsWith(suffix) ? [{ entry, own, remove }] : [];
        remove();
        return [];
      });
      return found.sort(
        (a, b) => Number(b.own) - Number(a.own) || Date.parse(a.entry.at) - Date.parse(b.entry.at),
      );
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
