import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { processWide } from "@/lib/core/process-wide";
import { isOpaque } from "@/lib/transcripts/redact";
import { type OwnRules, setOwnRules } from "@/lib/transcripts/redact/own";
import { type Fingerprint, fingerprintRedactor } from "./fingerprints";
import { rewriteJson } from "./json";
import { patternRedactor } from "./patterns";

export interface Rules {
  patterns: string[];
  /** For each purged string, one for each way of writing it. */
  strings: Fingerprint[][];
}

/** The store's rules, copied to where every thread, command and hook can see at a glance whether they have changed. */
export function rulesPath(home: string): string {
  return join(/* turbopackIgnore: true */ home, "redaction.json");
}

export async function compileRules({ patterns, strings }: Rules): Promise<OwnRules | null> {
  if (patterns.length + strings.length === 0) return null;
  const byPattern = await patternRedactor(patterns);
  const key = strings.length > 0 ? fingerprintRedactor(strings.flat()) : undefined;
  function value(text: string): string {
    const rest = key ? key(text) : text;
    return isOpaque(rest) ? rest : byPattern(rest);
  }
  return { text: value, record: (line) => rewriteJson(line, { value, key }) };
}

const shared = processWide<{ read?: { stamp: string; rules: Promise<OwnRules | null> } }>(
  "rules read",
  () => ({}),
);

/** Puts the latest rules in force for this thread. It returns the same object for as long as they stay the same. */
export async function refreshRules(home: string): Promise<OwnRules | null> {
  const path = rulesPath(home);
  const stats = statSync(path, { throwIfNoEntry: false });
  const stamp = stats ? `${path} ${stats.ino} ${stats.size} ${stats.mtimeMs}` : "";
  if (shared.read?.stamp !== stamp) {
    const rules = stats ? compileRules(JSON.parse(readFileSync(path, "utf8"))) : Promise.resolve(null);
    shared.read = { stamp, rules };
  }
  const rules = await shared.read.rules;
  setOwnRules(rules);
  return rules;
}
