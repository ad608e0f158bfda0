const MINUTE = 60_000;

export function ago(at: Date | string, now: Date): string {
  const minutes = Math.floor((now.getTime() - new Date(at).getTime()) / MINUTE);
  if (Number.isNaN(minutes)) return "at an unknown time";
  if (minutes < 1) return "just now";
  if (minutes < 120) return `${minutes} min ago`;
  return minutes < 48 * 60
    ? `${Math.floor(minutes / 60)} h ago`
    : `${Math.floor(minutes / (24 * 60))} days ago`;
}

/** With the date only when it is not today's. */
export function clock(at: Date | string, now: Date): string {
  const iso: string | null = new Date(at).toJSON();
  if (!iso) return "an unknown time";
  const day = iso.slice(0, 10);
  return `${day === now.toISOString().slice(0, 10) ? "" : `${day} `}${iso.slice(11, 16)} UTC`;
}

/** False when the time is unknown. */
export function isAfter(at: Date | string | null, other: Date | string): boolean {
  return at !== null && new Date(at).getTime() > new Date(other).getTime();
}
