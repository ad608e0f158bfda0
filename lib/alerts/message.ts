import { clip, oneLine, plural } from "@/lib/core/text";
import { type Alert, alertKindSchema } from "./views";

/** Discord takes 2,000 characters, the least of the receivers. */
const MAX_LENGTH = 1900;
const FULL_WIDTH_OFFSET = 0xfee0;
const ZERO_WIDTH_SPACE = "\u200b";

/**
 * Text that no receiver reads as a mention, a link or formatting. Slack's entities would not do: Mattermost and
 * Discord act on a bare `@here`, and each has its own Markdown. So the active characters become their full-width twins.
 */
export function inert(text: string): string {
  return oneLine(text.toWellFormed().replace(/\p{Cf}/gu, ""))
    .replace(/[<>&@#*~`|[\]\\$]|(?<![a-z0-9])_|_(?![a-z0-9])/gi, (mark) =>
      String.fromCharCode(mark.charCodeAt(0) + FULL_WIDTH_OFFSET),
    )
    .replace(/[.:](?=\S)/g, `$&${ZERO_WIDTH_SPACE}`);
}

function lineOf({ seatId, name, reason }: Alert, origin: string | null): string {
  const label = inert(clip(name, 64));
  const seat = origin ? `<${origin}/seats/${encodeURIComponent(seatId)}|${label}>` : label;
  return `• ${seat}: ${inert(clip(reason, 200))}`;
}

/** The most urgent come first, and those that do not fit are counted. With an `origin`, each seat is a link. */
export function composeMessage(alerts: readonly Alert[], origin: string | null): string {
  if (alerts.length === 0) return "Watchbill: this is a test. Alerts will arrive here.";
  const urgency = ({ kind }: Alert): number => alertKindSchema.options.indexOf(kind);
  const lines = [
    ...new Set(alerts.toSorted((a, b) => urgency(a) - urgency(b)).map((alert) => lineOf(alert, origin))),
  ];
  const seats = new Set(alerts.map(({ seatId }) => seatId)).size;
  let text = `Watchbill: ${plural(seats, "seat needs", "seats need")} you`;
  for (const [index, line] of lines.entries()) {
    if (text.length + line.length > MAX_LENGTH) return `${text}\n…and ${lines.length - index} more`;
    text += `\n${line}`;
  }
  return text;
}
