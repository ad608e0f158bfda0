import { clip, oneLine } from "@/lib/core/text";
import type { Check } from "../check";
import { LINE_BREAK } from "../text/wording";
import { CHECK_KEYS, type CheckKey, type Confidence } from "../views";

/** A ledger as an agent wrote it. */
export interface WrittenLedger {
  text: string;
  checks: Check[];
  /** Null when it gives no verdict. */
  verdict: Confidence | null;
  laneState: string;
}

const MAX_LINES = 60;
const MAX_VALUE = 2000;
const LEAST_CHECKS = 3;
/** The dialect for repositories without a memory server has other names, and two checks fewer. */
const STANDALONE: Record<string, CheckKey> = { inbound: "mailbox", handover: "sunset-body" };
const NOT_STANDALONE: readonly string[] = ["outbox", "semantic"];
const KEYS = new Set([...CHECK_KEYS, ...Object.keys(STANDALONE), "confidence", "lane-state"]);

const HEADER = /^[\s#*_`]{0,12}context[- ]recovery[*_`]{0,3}(?::|\s*$)/i;
const FIELD =
  /^\s{0,12}(?:(?:[-*+•]|\d\.)\s{1,4})?[*_`]{0,3}([a-z]{4,10}(?:[- ][a-z]{4,5})?)[*_`]{0,3} ?:[*_`]{0,3}(.*)$/i;
const FENCE = /^\s*(?:```|~~~)/;
const PLACEHOLDER = /^<[^<>]*>$|^\W*recovered\W{0,12}(?:\||\/|or)\W{0,12}degraded/i;
const FAILED = /^(?:failed|error|unavailable|unreachable|unknown|could ?n[o']t|can ?not|unable)\b/i;
const SKIPPED = /^(?:skipped|not (?:run|checked|read|verified)|unchecked|unverified)\b|^$/i;
const EMPTY = /^(?:none|nothing|empty|miss|0 unread\W*$|no (?:unread|hits?|match|mail|handover))/i;

function fieldOf(line: string): [string, string] | null {
  const [, name = "", value = ""] = FIELD.exec(line) ?? [];
  const key = name.toLowerCase().replace(" ", "-");
  return KEYS.has(key) ? [key, value] : null;
}

/** A value may run on over lines, indented or not. The last one only while a bracket is open or it is indented. */
function readFields(lines: readonly string[]): { fields: Map<string, string>; length: number } {
  const fields = new Map<string, string>();
  let open: string | null = null;
  let length = 0;
  for (const [at, line] of lines.entries()) {
    const field = fieldOf(line);
    const value = (open && fields.get(open)) ?? "";
    const runsOn = /^\s/.test(line) || value.lastIndexOf("(") > value.lastIndexOf(")");
    if ((field && fields.has(field[0])) || HEADER.test(line)) break;
    if (field) {
      fields.set(...field);
      open = field[0];
    } else if (!line.trim() || FENCE.test(line)) {
      open = null;
      continue;
    } else if (open && (runsOn || (open !== "confidence" && open !== "lane-state"))) {
      fields.set(open, `${value} ${line}`);
    } else break;
    length = at + 1;
  }
  return {
    fields: new Map([...fields].map(([key, value]) => [key, clip(oneLine(value), MAX_VALUE)])),
    length,
  };
}

function checksOf(fields: ReadonlyMap<string, string>, doubts: string): Check[] {
  const standalone = !fields.has("mailbox") && Object.keys(STANDALONE).some((name) => fields.has(name));
  return CHECK_KEYS.flatMap((key): Check[] => {
    const names = [key, ...Object.keys(STANDALONE).filter((name) => STANDALONE[name] === key)];
    const value = names.map((name) => fields.get(name)).find((each) => each !== undefined);
    if (value === undefined && standalone && NOT_STANDALONE.includes(key)) return [];
    const words = (value ?? "").replace(/^\W+/, "");
    const doubted = names.some((name) => doubts.includes(name));
    const status = SKIPPED.test(words)
      ? "skipped"
      : FAILED.test(words) || doubted
        ? "failed"
        : EMPTY.test(words)
          ? "empty"
          : "ok";
    return [{ key, status, summary: value || "not in the agent's ledger", findings: [], remedy: null }];
  });
}

function ledgerAt(lines: readonly string[], start: number): WrittenLedger | null {
  const headed = HEADER.test(lines[start] ?? "");
  const from = start + Number(headed);
  const { fields, length } = readFields(lines.slice(from, from + MAX_LINES));
  const confidence = fields.get("confidence")?.toLowerCase() ?? "";
  const verdict = (["degraded", "recovered"] as const).find((each) =>
    confidence.replace(/^\W+/, "").startsWith(each),
  );
  const given = [...fields.keys()].filter((key) => key !== "confidence" && key !== "lane-state");
  if (given.length < LEAST_CHECKS || !(headed || verdict)) return null;
  // The runbook's own template, repeated in a reply, reports nothing.
  if ([...fields.values()].some((value) => PLACEHOLDER.test(value))) return null;
  return {
    text: lines
      .slice(start, from + length)
      .filter((line) => !FENCE.test(line))
      .map((line) => clip(line.trimEnd(), MAX_VALUE))
      .join("\n"),
    checks: checksOf(fields, verdict === "degraded" ? confidence : ""),
    verdict: verdict ?? null,
    laneState: fields.get("lane-state") ?? "",
  };
}

/** Cheap, and true of every text that holds a ledger. */
export function mayHoldLedger(text: string): boolean {
  return /context[- ]recovery|live[- ]state/i.test(text);
}

/** The last ledger in a text, in either of Neo's dialects. One quoted with ">" is somebody else's. */
export function parseLedger(text: string): WrittenLedger | null {
  if (!mayHoldLedger(text)) return null;
  const lines = text.replace(/^\uFEFF/, "").split(LINE_BREAK);
  let found: WrittenLedger | null = null;
  let readTo = 0;
  for (const [at, line] of lines.entries()) {
    const starts = HEADER.test(line) || /^(?:mailbox|inbound)$/.test(fieldOf(line)?.[0] ?? "");
    const ledger = starts && at >= readTo ? ledgerAt(lines, at) : null;
    if (!ledger) continue;
    found = ledger;
    readTo = at + ledger.text.split("\n").length;
  }
  return found;
}
