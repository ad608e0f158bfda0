import { REDACTED } from "@/lib/transcripts/redact/patterns";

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

export function leakOf(secret: string): Leak {
  const once = escaped(secret);
  const written = [secret, once, escaped(once), escaped(escaped(once)), encodeURIComponent(secret)];
  const forms = [...new Set(written)].sort((a, b) => b.length - a.length);
  const ends = (form: string): string[] =>
    [form.slice(0, SHORTEST_PART), form.slice(-SHORTEST_PART)].map((end) =>
      end.replace(/\p{Surrogate}/gu, ""),
    );
  return {
    forms,
    needles: [...new Set(forms.flatMap(ends))],
    plainest: secret.split(/[^\w-]/).reduce((best, run) => (run.length > best.length ? run : best)),
    redact(text) {
      const whole = forms.reduce((rest, form) => rest.replaceAll(form, REDACTED), text);
      return secret.length > SHORTEST_PART && whole.includes("…") ? redactClipped(whole, secret) : whole;
    },
  };
}
