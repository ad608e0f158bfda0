import { formatTokens } from "@/components/ui/format";
import type { ContextUse } from "@/lib/health/model";

const SOURCES: Record<ContextUse["limitSource"], string> = {
  override: "set for this seat",
  observed: "where this seat has compacted before",
  default: "assumed from the harness's default",
  window: "the whole window, as no compaction point is known",
  unknown: "unknown",
};

export function describeLimit({ limit, limitSource, window, windowAssumed }: ContextUse): string {
  const limitText =
    limit === null ? "Limit unknown." : `Limit ${formatTokens(limit)}, ${SOURCES[limitSource]}.`;
  const windowText =
    window === null
      ? "Window unknown."
      : `Window ${formatTokens(window)}${windowAssumed ? ", assumed" : ""}.`;
  return `${limitText} ${windowText}`;
}
