import { ADVICE } from "@/lib/health/advice";
import { type Assessment, type Level, levelSchema } from "@/lib/health/model";

const rank = (level: string): number => levelSchema.options.indexOf(level as Level);

/** The level as far as it is the agent's concern. Merely filling up is not, once its recovery is armed. */
export function levelToTell(health: Assessment | null, told: string): string {
  if (!health || health.tooLittleEvidence) return "green";
  if (health.recoveryArmed) return told === "green" ? told : "yellow";
  return health.level;
}

export function isWorse(level: string, told: string): boolean {
  return rank(level) > rank(told);
}

export function levelNotice({ level, reason, recommendation }: Assessment): string {
  return `Watchbill: your context health is ${level.toUpperCase()} (${reason}). ${ADVICE[recommendation]}`;
}
