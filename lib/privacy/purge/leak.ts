import { oneLine } from "@/lib/core/text";
import { inert } from "@/lib/export/markdown";
import { block, inline } from "@/lib/recovery/text/quote";
import { REDACTED } from "@/lib/transcripts/redact/patterns";
import { SHORTEST_STRING } from "../rules/fingerprints";

/** A copy that was clipped is recognised from this many characters. */
const SHORTEST_PART = 12;

/** A string that is being purged. It exists only in memory, and only for that long. */
export interface Leak {
  /** As written, escaped for JSON up to three times, and escaped for a URL. The longest first. */
  forms: string[];
  /** Any text that holds a copy, whole or clipped, holds one of these. */
  needles: string[];
  /** The longest stretch that no escaping changes. May be empty. */
  plainest: string;
  redact(text: string): string;
}

const escaped = (text: string): string => JSON.stringify(text).slice(1, -1);

/** Titles and briefs shorten text with an ellipsis, which may fall inside the string. */
function redactClipped(text: string, secret: string): string {
  const pieces = text.split("…");
  const redacted = pieces.map((piece, index) => {
    const start = index < pieces.length - 1 ? piece.lastIndexOf(secret.slice(0, SHORTEST_PART)) : -1;
    const kept =
      start !== -1 && secret.startsWith(piece.slice(start).trimEnd())
        ? piece.slice(0, start) + REDACTED
        : piece;
    const last = index > 0 ? kept.indexOf(secret.slice(-SHORTEST_PART)) : -1;
    const end = last + SHORTEST_PART;
    return last !== -1 && secret.endsWith(kept.slice(0, end).trimStart()) ? REDACTED + kept.slice(end) : kept;
  });
  return redacted.join("…");
}

/** As briefs, work files and Markdown exports write it. */
function renderings(text: string): string[] {
  const quoted = inline(`${text}.`, Number.POSITIVE_INFINITY).slice(1, -2);
  return [text, oneLine(text), quoted, block(text).slice(2), inert(text)];
}

function longestFirst(texts: readonly string[]): string[] {
  return [...new Set(texts)]
    .filter((text) => text.length >= SHORTEST_STRING)
    .sort((a, b) => b.length - a.length);
}

function endsOf(text: string): string[] {
  return [text.slice(0, SHORTEST_PART), text.slice(-SHORTEST_PART)].map((end) =>
    end.replace(/\p{Surrogate}/gu, ""),
  );
}

export function leakOf(secret: string): Leak {
  const once = escaped(secret);
  const forms = longestFirst([
    secret,
    once,
    escaped(once),
    escaped(escaped(once)),
    encodeURIComponent(secret),
  ]);
  const copies = longestFirst([...forms, ...renderings(secret), ...renderings(once)]);
  const clippable = copies.filter((copy) => copy.length > SHORTEST_PART);
  return {
    forms,
    needles: [...new Set(copies.flatMap(endsOf).flatMap((end) => [end, escaped(end)]))],
    plainest: secret.split(/[^\w-]/).reduce((best, run) => (run.length > best.length ? run : best)),
    redact(text) {
      const whole = copies.reduce((rest, copy) => rest.replaceAll(copy, REDACTED), text);
      return whole.includes("…") ? clippable.reduce(redactClipped, whole) : whole;
    },
  };
}

/** For a recovery, which picks paths and symbols out of text to search by, and so may hold a piece of the string. */
export function withPieces(leak: Leak): Leak {
  if (leak.plainest.length < SHORTEST_PART) return leak;
  const piece = new RegExp(leak.plainest, "gi");
  return {
    ...leak,
    needles: [...leak.needles, leak.plainest, leak.plainest.toLowerCase()],
    redact: (text) => leak.redact(text).replace(piece, REDACTED),
  };
}
