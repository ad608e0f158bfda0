import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Env } from "@/lib/core/context";
import { messageOf } from "@/lib/core/errors";
import { watchbillHome } from "@/lib/core/home";

// Checked by hand, since the hook reads these on every call and cannot wait for zod to load.

/** This machine's settings, which a person edits. */
export interface LocalSettings {
  /** How many of a session's last messages are kept before a compaction. */
  messageCount: number;
  maxCharsPerMessage: number;
  /** The most that one hook injects, in UTF-8 bytes. */
  budget: number;
  /** Folders in which Watchbill does nothing. Absolute, or starting with `~`. */
  exclude: string[];
  /** Whether a delegation may start a fresh agent here, and how many may run at once. */
  startAgents: boolean;
  maxStartedAgents: number;
}

const NUMBERS = {
  messageCount: { fallback: 20, min: 0, max: 200 },
  maxCharsPerMessage: { fallback: 500, min: 1, max: 10_000 },
  budget: { fallback: 10_000, min: 10_000, max: 100_000 },
  maxStartedAgents: { fallback: 3, min: 1, max: 50 },
};

export interface SettingsReading {
  settings: LocalSettings;
  /** A setting at fault keeps its default. */
  faults: string[];
  /** The exclusions cannot be told, so every folder counts as excluded. */
  unusable: boolean;
}

export function localSettingsPath(env: Env): string {
  return join(watchbillHome(env), "settings.json");
}

/** Where `collect` keeps the folders that the team's admins have excluded. */
export function teamExclusionsPath(home: string): string {
  return join(home, "team-exclusions.json");
}

/** Each also matches strings, to keep them as they are. */
const COMMENT = /("(?:[^"\\]|\\.)*"?)|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g;
const TRAILING_COMMA = /("(?:[^"\\]|\\.)*"?)|,(?=\s*[\]}])/g;

function readObject(path: string): Record<string, unknown> {
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return {};
    throw error;
  }
  const text = (bytes[0] === 0xfe ? bytes.swap16() : bytes).toString(bytes[0] === 0xff ? "utf16le" : "utf8");
  // A folder whose name was misread would not be excluded.
  if (text.includes("\uFFFD")) throw new Error("Expected UTF-8.");
  // `trim` also drops a byte-order mark.
  const plain = text.replace(COMMENT, "$1").replace(TRAILING_COMMA, "$1").trim();
  const value: unknown = JSON.parse(plain || "{}");
  if (typeof value === "object" && value !== null && !Array.isArray(value)) return { ...value };
  throw new Error("Expected a JSON object.");
}

export function readLocalSettings(env: Env): SettingsReading {
  const faults: string[] = [];
  let given: Record<string, unknown> = {};
  let teams: unknown[] = [];
  try {
    given = readObject(localSettingsPath(env));
    const fetched = teamExclusionsPath(watchbillHome(env));
    if (existsSync(fetched)) teams = [JSON.parse(readFileSync(fetched, "utf8"))].flat();
  } catch (error) {
    faults.push(messageOf(error));
  }
  const exclude = [given.exclude ?? [], teams].flat();
  const folders = exclude.filter((folder) => typeof folder === "string");
  if (folders.length < exclude.length) faults.push("exclude: expected a list of folders.");
  const unusable = faults.length > 0;
  if (typeof (given.startAgents ?? false) !== "boolean") faults.push("startAgents: expected true or false.");

  function number(name: keyof typeof NUMBERS): number {
    const { fallback, min, max } = NUMBERS[name];
    const value = given[name] ?? fallback;
    const count = typeof value === "string" && value.trim() ? Number(value) : value;
    if (typeof count === "number" && Number.isInteger(count) && count >= min && count <= max) return count;
    faults.push(`${name}: expected a whole number from ${min} to ${max}.`);
    return fallback;
  }
  const settings = {
    messageCount: number("messageCount"),
    maxCharsPerMessage: number("maxCharsPerMessage"),
    budget: number("budget"),
    exclude: folders,
    startAgents: given.startAgents === true,
    maxStartedAgents: number("maxStartedAgents"),
  };
  const unknown = Object.keys(given).filter((name) => !Object.hasOwn(settings, name));
  return {
    settings,
    faults: [...faults, ...unknown.map((name) => `${name}: there is no such setting.`)],
    unusable,
  };
}
