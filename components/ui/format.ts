const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

/** Made once, since making one takes far longer than using it, and a roster holds hundreds of times. */
const MOMENT = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

export function formatAge(ms: number): string {
  if (ms < MINUTE) return "just now";
  if (ms < HOUR) return `${Math.floor(ms / MINUTE)}m ago`;
  if (ms < DAY) return `${Math.floor(ms / HOUR)}h ago`;
  if (ms < 365 * DAY) return `${Math.floor(ms / DAY)}d ago`;
  return `${Math.floor(ms / (365 * DAY))}y ago`;
}

export function formatWait(ms: number): string {
  if (ms < MINUTE) return "within a minute";
  if (ms < HOUR) return `in ${Math.round(ms / MINUTE)}m`;
  return ms < 2 * DAY ? `in ${Math.round(ms / HOUR)}h` : `in ${Math.round(ms / DAY)}d`;
}

/** To the second, since the steps of one action are often seconds apart. */
export function formatStep(iso: string, now: Date): string {
  const time = new Date(iso).toLocaleTimeString(undefined, { timeStyle: "medium" });
  return new Date(iso).toDateString() === now.toDateString() ? time : `${formatDay(iso)}, ${time}`;
}

export function formatMoment(iso: string): string {
  const time = Date.parse(iso);
  return Number.isNaN(time) ? iso : MOMENT.format(time);
}

export function formatClock(iso: string): string {
  return new Date(iso).toLocaleTimeString(undefined, { timeStyle: "short" });
}

export function formatDuration(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)}ms`;
  if (ms < MINUTE) return `${(Math.floor(ms / 100) / 10).toFixed(ms < 10_000 ? 1 : 0)}s`;
  if (ms < HOUR) return `${Math.floor(ms / MINUTE)}m ${Math.floor((ms % MINUTE) / 1000)}s`;
  return `${Math.floor(ms / HOUR)}h ${Math.floor((ms % HOUR) / MINUTE)}m`;
}

export function formatTokens(tokens: number): string {
  if (tokens < 1000) return String(tokens);
  if (tokens < 999_500) return `${Math.round(tokens / 1000)}k`;
  return `${Number((tokens / 1_000_000).toFixed(1))}M`;
}

export function capitalise(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function formatDay(iso: string): string {
  return new Date(iso).toLocaleDateString(undefined, { month: "short", day: "numeric" });
}
