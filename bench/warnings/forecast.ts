import { percent } from "@/lib/core/text";
import { type Estimate, rangeAround, SPREAD } from "@/lib/health/forecast";
import type { Range } from "@/lib/health/model";
import type { Result } from "../result";
import { type Case, compactionCases, sizeCases } from "./forecast-cases";
import { mean, quantile, type RealSession } from "./sessions";

type Unit = keyof Estimate;
type Method = "forecast" | "naive";
type Pair = { said: number; actual: number };

/** The range is meant to hold four times in five. */
const TAIL = 0.1;
/** A session with fewer would weigh as much as the others on next to no evidence. */
const MIN_CASES = 5;

/** Both methods are scored on the moments at which a forecast is given. */
function pairsOf(cases: readonly Case[], unit: Unit, method: Method): Pair[] {
  const pairs = cases.flatMap((one) =>
    one.forecast?.[unit] == null ? [] : { said: one[method]?.[unit] ?? 0, actual: one.actual[unit] },
  );
  return pairs.length < MIN_CASES ? [] : pairs;
}

const ratio = ({ said, actual }: Pair): number => (actual + 1) / (said + 1);

/** Winkler's score on a log scale: a range's width, plus a penalty for how far it misses. Lower is better. */
function intervalScore({ low, high, actual }: Pair & Range): number {
  const [from, to, came] = [Math.log1p(low), Math.log1p(high), Math.log1p(Math.round(actual))];
  return to - from + Math.max(0, from - came, came - to) / TAIL;
}

function fitSpread(groups: readonly Pair[][]): Range {
  const ratios = groups.map((pairs) => pairs.map(ratio));
  return { low: quantile(ratios, TAIL), high: quantile(ratios, 1 - TAIL) };
}

/** Each session is scored with the spread that the other sessions' size cases give. */
function score(tested: Case[][], training: Case[][], unit: Unit, method: Method): string {
  const groups = tested.map((cases, index) => {
    const spread = fitSpread(
      training.filter((_, other) => other !== index).map((others) => pairsOf(others, unit, method)),
    );
    return pairsOf(cases, unit, method).map((pair) => ({ ...pair, ...rangeAround(pair.said, spread) }));
  });
  const scored = groups.filter((group) => group.length > 0);
  const middle = (of: (one: Pair & Range) => number): string =>
    quantile(
      scored.map((group) => group.map(of)),
      0.5,
    ).toFixed(1);
  const held = mean(
    scored.map((group) =>
      mean(
        group.map(({ actual, low, high }) => Number(Math.round(actual) >= low && Math.round(actual) <= high)),
      ),
    ),
  );
  const factor = middle((one) => Math.max(ratio(one), 1 / ratio(one)));
  const error = middle(({ said, actual }) => Math.abs(said - actual));
  const width = middle(({ low, high }) => (high + 1) / (low + 1));
  const penalty = mean(scored.map((group) => mean(group.map(intervalScore)))).toFixed(2);
  return `median error ${error} ${unit} (x${factor}), range holds ${percent(held)} and spans x${width}, interval score ${penalty}`;
}

export function measureForecast(sessions: RealSession[]): Result[] {
  const sizes = sessions.map(sizeCases);
  const compactions = sessions.map(compactionCases);
  const sets = {
    "reaching a size": sizes,
    [`${compactions.flat().length} automatic compactions`]: compactions.map((lists) => lists.flat()),
  };
  return Object.entries(sets).flatMap(([set, tested]) =>
    (["turns", "minutes"] as const).map((unit) => {
      const [ours, naive] = [score(tested, sizes, unit, "forecast"), score(tested, sizes, unit, "naive")];
      const given = tested
        .map((cases) => pairsOf(cases, unit, "forecast"))
        .filter((pairs) => pairs.length > 0);
      const { low, high } = fitSpread(sizes.map((cases) => pairsOf(cases, unit, "forecast")));
      const spread = `spread from all sessions ${low.toFixed(2)} to ${high.toFixed(2)}, in use ${SPREAD[unit].low} to ${SPREAD[unit].high}`;
      return {
        name: `forecast in ${unit}, ${set}: ${given.flat().length} forecasts at ${tested.flat().length} moments, ${given.length} sessions`,
        measured: [ours, `naive: ${naive}`, ...(tested === sizes ? [spread] : [])].join("\n        "),
      };
    }),
  );
}
