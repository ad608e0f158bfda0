import clsx from "clsx";
import type { ReactNode } from "react";
import { formatTokens } from "@/components/ui/format";
import { TONE_SOLID, type Tone } from "@/components/ui/tone";
import type { ContextUse } from "@/lib/health/model";
import { describeLimit } from "./describe-limit";

/** How full the context is, against the point where the harness will compact it. */
export function Gauge({ context, tone }: { context: ContextUse | null; tone: Tone }): ReactNode {
  const { tokens = null, limit = null } = context ?? {};
  const percent = tokens !== null && limit ? Math.round((tokens / limit) * 100) : null;
  return (
    <div
      className="grid min-w-0 flex-1 gap-1 text-xs"
      title={
        context
          ? `${tokens?.toLocaleString("en-US") ?? "An unknown number of"} tokens. ${describeLimit(context)}`
          : undefined
      }
    >
      <p className="truncate text-muted">
        {percent === null ? (
          "Unknown"
        ) : (
          <>
            <span className="font-medium text-ink">{percent}%</span> of {formatTokens(limit ?? 0)}
          </>
        )}
      </p>
      <div
        aria-hidden
        className={clsx(
          "h-1.5 overflow-hidden rounded-full",
          percent === null ? "border border-line-strong border-dashed" : "bg-line",
        )}
      >
        {percent !== null && (
          <div
            className={clsx("h-full rounded-full", TONE_SOLID[tone])}
            style={{ width: `${Math.min(100, Math.max(2, percent))}%` }}
          />
        )}
      </div>
    </div>
  );
}
