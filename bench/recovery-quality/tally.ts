import type { History } from "./history";
import { holds, leavesStale } from "./score";

export interface Graded {
  history: History;
  text: string;
}

export function share(part: number, whole: number): string {
  return whole === 0 ? "none to find" : `${((100 * part) / whole).toFixed(1)}% (${part} of ${whole})`;
}

export function tally(graded: readonly Graded[]) {
  const facts = graded.flatMap(({ history, text }) =>
    history.facts.map((fact) => ({ history, fact, held: holds(text, fact) })),
  );
  const claims = graded.flatMap(({ history, text }) =>
    history.claims.map((claim) => ({ history, claim, stale: leavesStale(text, claim) })),
  );
  const missed = facts.filter(({ held }) => !held);
  const stale = claims.filter((each) => each.stale);
  const heldBy = (key: (each: (typeof facts)[number]) => string): string[] =>
    [...new Set(facts.map(key))].map((name) => {
      const group = facts.filter((each) => key(each) === name);
      return `${name}: ${share(group.filter(({ held }) => held).length, group.length)}`;
    });
  return {
    missed,
    stale,
    heldShare: 1 - missed.length / facts.length,
    heldText: share(facts.length - missed.length, facts.length),
    staleText: `${stale.length} of ${claims.length}`,
    byKind: heldBy(({ fact }) => fact.kind).sort(),
    byPressure: heldBy(({ history }) => history.pressure.name),
  };
}

export function describeMisses(graded: readonly Graded[]): string {
  const { missed, stale, byKind, byPressure } = tally(graded);
  const where = ({ seed, pressure }: History): string => `${seed} (${pressure.name})`;
  return [
    ...missed.map(
      ({ history, fact }) =>
        `missed  ${where(history)}  ${fact.kind}: ${JSON.stringify(fact.spans ?? fact.status)}`,
    ),
    ...stale.map(
      ({ history, claim }) =>
        `stale   ${where(history)}  ${claim.correction.kind}: ${JSON.stringify(claim.spans)}`,
    ),
    "",
    ...byKind,
    "",
    ...byPressure,
    "",
  ].join("\n");
}
