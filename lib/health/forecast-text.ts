import type { Forecast, Range } from "./model";

const HOURS_FROM_MINUTES = 180;

function span({ low, high }: Range, unit: string): string {
  const [from, to] = [low, high].map((end) => end.toLocaleString("en-US"));
  if (low === high) return `${to} ${unit}`;
  return low === 0 ? `up to ${to} ${unit}` : `${from}–${to} ${unit}`;
}

export function describeTurns(turns: Range): string {
  return span(turns, turns.high === 1 ? "turn" : "turns");
}

export function describeMinutes(minutes: Range): string {
  const { low, high } = minutes;
  if (high < HOURS_FROM_MINUTES) return span(minutes, "min");
  const hours = Math.ceil(high / 60);
  return low > 0 && low < 60
    ? `${low} min–${hours} h`
    : span({ low: Math.floor(low / 60), high: hours }, "h");
}

/** "Compacts in 2–9 turns, or 10–45 min of work". */
export function describeForecast(forecast: Forecast | null): string {
  if (!forecast) return "Next compaction unknown";
  const time = forecast.minutes ? `, or ${describeMinutes(forecast.minutes)} of work` : "";
  return `Compacts in ${describeTurns(forecast.turns)}${time}`.replace("in up to", "within");
}
