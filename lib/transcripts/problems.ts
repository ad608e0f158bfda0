/** Counts of a transcript's lines that could not be used as they stood. None costs another line. */
export type Problems = {
  /** Not a whole JSON object. */
  torn: number;
  /** Past the limit on a line's length or nesting, and skipped unread. */
  oversize: number;
  /** A record of a type that the format reader does not know. */
  unknown: number;
  /** Not valid text. It is still read if it parses once the bad bytes are replaced. */
  undecodable: number;
};

export function noProblems(): Problems {
  return { torn: 0, oversize: 0, unknown: 0, undecodable: 0 };
}

export function addProblems(a: Problems, b: Problems): Problems {
  return {
    torn: a.torn + b.torn,
    oversize: a.oversize + b.oversize,
    unknown: a.unknown + b.unknown,
    undecodable: a.undecodable + b.undecodable,
  };
}

/** Such as "2 torn, 1 unknown", or null when there are none. */
export function describeProblems(problems: Problems): string | null {
  const found = Object.entries(problems).filter(([, count]) => count > 0);
  return found.map(([kind, count]) => `${count.toLocaleString("en-US")} ${kind}`).join(", ") || null;
}
