import type { Mark } from "./views";

/** From here up, a mark is something that went wrong. */
export const TROUBLE = 6;

/** How much a mark matters beside the others. */
export function weightOf(mark: Mark): number {
  switch (mark.kind) {
    case "level":
      return { green: 0, yellow: 1, orange: 3, red: 9 }[mark.level];
    case "recovery":
      return mark.confidence === "degraded" ? 8 : 3.5;
    case "action":
      return mark.state === "failed" || mark.state === "expired" ? TROUBLE : 2;
    case "merge":
      return 5;
    case "compaction":
      return 4;
    case "mail":
      return 1.5;
  }
}

export function weightiest<Some extends Mark>(marks: readonly Some[]): Some | undefined {
  return marks.reduce<Some | undefined>(
    (most, mark) => (most && weightOf(most) > weightOf(mark) ? most : mark),
    undefined,
  );
}
