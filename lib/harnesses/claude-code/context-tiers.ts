import type { ContextTier, ModelFacts } from "../types";

const STANDARD: ContextTier = { limit: 167_000, window: 200_000 };
const STANDARD_BEFORE_2_1: ContextTier = { limit: 155_000, window: 200_000 };
const LONG: readonly ContextTier[] = [
  { limit: 365_000, window: 1_000_000 },
  { limit: 967_000, window: 1_000_000 },
];

/** A transcript names the model but not its window, so this is an assumption until usage disproves it. */
function hasLongWindow(model: string): boolean {
  if (model.includes("[1m]")) return true;
  const [, family, major, minor] = /claude-([a-z]+)-(\d{1,2})(?:[-.](\d{1,2}))?(?!\d)/.exec(model) ?? [];
  if (family === undefined || family === "haiku") return false;
  return Number(major) >= 5 || (family === "opus" && Number(minor) >= 7);
}

export function contextTiers({ model, version, window }: ModelFacts): readonly ContextTier[] {
  if (window === null ? hasLongWindow(model ?? "") : window > STANDARD.window) return LONG;
  return [/^(?:[01]\.|2\.0\.)/.test(version ?? "") ? STANDARD_BEFORE_2_1 : STANDARD, ...LONG];
}
