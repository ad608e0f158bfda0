import type { ReactNode } from "react";
import { WithCode } from "@/components/ui/code";
import { Notice } from "@/components/ui/notice";
import type { Ability, ActionKind } from "@/lib/actions/views";
import type { SeatView } from "@/lib/seats/views";

export const LIMIT_LABELS = { later: "Not at once", never: "Unavailable" } as const;

export type Limit = Ability & { works: keyof typeof LIMIT_LABELS };

/** What keeps the action from working at once. A delegation depends on its receiver instead. */
export function limitOf(seat: SeatView, kind: ActionKind): Limit | null {
  if (kind === "delegate") return null;
  const { works, ...why } = seat.abilities[kind];
  return works === "now" ? null : { works, ...why };
}

export function LimitNotice({ limit: { works, reason, fix } }: { limit: Limit }): ReactNode {
  return (
    <Notice kind={works === "never" ? "warning" : "info"}>
      <p>
        <strong className="font-medium">{LIMIT_LABELS[works]}.</strong> <WithCode text={reason} />
      </p>
      {fix && (
        <p className="mt-1">
          <WithCode text={fix} />
        </p>
      )}
    </Notice>
  );
}
