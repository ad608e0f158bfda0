const DAY_MS = 24 * 60 * 60_000;
const MONTHS = "january february march april may june july august september october november december".split(
  " ",
);
const MONTH = `(?<month>${MONTHS.flatMap((name) => [name, name.slice(0, 3)]).join("|")})`;
const DAY = String.raw`(?<day>\d{1,2})(?:st|nd|rd|th)?`;
const YEAR = String.raw`,? (?<year>\d{4})`;

/** The most exact first. A month alone needs its preposition, as "may" and "march" are verbs too. */
const DATES = [
  String.raw`(?<year>\d{4})-(?<month>\d\d)-(?<day>\d\d)`,
  `${DAY} (?:of )?${MONTH}(?:${YEAR})?`,
  `${MONTH} ${DAY}(?:${YEAR})?`,
  `${MONTH}${YEAR}`,
  `(?:in|during|last) ${MONTH}`,
].map((pattern) => new RegExp(String.raw`\b${pattern}\b`));

/** From how many days ago, and until. "Last week" is meant loosely. */
const RELATIVE: [RegExp, number, number][] = [
  [/\btoday\b/, 0, 0],
  [/\byesterday\b/, 1, 1],
  [/\bthis week\b/, 6, 0],
  [/\b(?:last|past) week\b/, 13, 0],
];

export interface Period {
  from: Date;
  /** Not included. */
  to: Date;
}

function periodIn(year: number, month: number, day: number | null): Period {
  return {
    from: new Date(Date.UTC(year, month, day ?? 1)),
    to: new Date(day === null ? Date.UTC(year, month + 1) : Date.UTC(year, month, day + 1)),
  };
}

/** The day, week or month that an English question names, in UTC. Without a year, it is the latest such. */
export function periodOf(query: string, now: Date): Period | null {
  const text = query.toLowerCase();
  for (const pattern of DATES) {
    const { year, month: name, day: digits } = pattern.exec(text)?.groups ?? {};
    if (!name) continue;
    const month = /\d/.test(name) ? Number(name) - 1 : MONTHS.findIndex((full) => full.startsWith(name));
    const day = digits ? Number(digits) : null;
    const period = periodIn(Number(year ?? now.getUTCFullYear()), month, day);
    if (period.from.getUTCMonth() !== month || period.from.getUTCFullYear() < 1970 || year === "9999")
      return null;
    return year || period.from <= now ? period : periodIn(now.getUTCFullYear() - 1, month, day);
  }
  const [, first, last] = RELATIVE.find(([pattern]) => pattern.test(text)) ?? [];
  if (first === undefined || last === undefined) return null;
  const today = Math.floor(now.getTime() / DAY_MS);
  return { from: new Date((today - first) * DAY_MS), to: new Date((today - last + 1) * DAY_MS) };
}
