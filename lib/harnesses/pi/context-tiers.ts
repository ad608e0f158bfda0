import type { ContextTier } from "../types";

/** The transcript states no window, so it is assumed from the model's family. */
const WINDOWS: readonly [RegExp, readonly number[]][] = [
  [/claude|opus|sonnet|haiku/i, [200_000, 1_000_000]],
  [/gpt-5/i, [272_000, 400_000, 1_050_000]],
  [/gemini/i, [1_048_576]],
];

/** It compacts when less than `reserve` tokens of the window are left. */
export function tiersOf(model: string | null, reserve: number): ContextTier[] {
  const [, windows = []] = WINDOWS.find(([family]) => family.test(model ?? "")) ?? [];
  return windows.map((window) => ({ limit: window - reserve, window }));
}
