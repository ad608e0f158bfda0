"use client";

import type { ReactNode } from "react";
import { useApi } from "@/components/data/use-api";
import { levelLook } from "@/components/health/looks";
import { PRESENCE_LOOKS } from "@/components/seat/looks";
import { sessionTitle } from "@/components/sessions/session-row";
import { StateBadge } from "@/components/ui/badge";
import { Loaded } from "@/components/ui/states";
import { Ago } from "@/components/ui/time";
import type { SeatView } from "@/lib/seats/views";
import type { SessionView } from "@/lib/sessions/views";

interface Props {
  seat: SeatView;
  chosen: string | null;
  /** Without it the choice has been made, and only that session is shown. */
  onChoose?(sessionId: string): void;
}

export function SessionChoice({ seat, chosen, onChoose }: Props): ReactNode {
  const query = useApi<{ sessions: SessionView[] }>(`/sessions?limit=200&seat=${seat.id}`, {
    topics: ["seat"],
    seatId: seat.id,
  });
  const offered = ({ id, role, presence }: SessionView): boolean =>
    id === chosen || (Boolean(onChoose) && role === "main" && presence !== "offline");
  return (
    <fieldset className="min-w-0" disabled={!onChoose}>
      <legend className="mb-1.5 font-medium">{onChoose ? "Which session?" : "Session"}</legend>
      <div className="divide-y overflow-clip rounded-lg border">
        <Loaded query={query}>
          {({ sessions }) =>
            sessions
              .filter(offered)
              // By age, so that the rows keep still while the agents work.
              .sort((a, b) => a.startedAt.localeCompare(b.startedAt))
              .map((session) => (
                <label
                  key={session.id}
                  className="flex items-center gap-3 px-3 py-2 has-enabled:cursor-pointer has-enabled:hover:bg-subtle"
                >
                  <input
                    type="radio"
                    name="session"
                    checked={session.id === chosen}
                    onChange={() => onChoose?.(session.id)}
                    className="size-3.5 shrink-0 accent-ink disabled:hidden"
                  />
                  <span className="grid min-w-0 flex-1">
                    <span className="truncate">{sessionTitle(session)}</span>
                    <span className="truncate text-muted text-xs">
                      {PRESENCE_LOOKS[session.presence].label} <Ago at={session.lastActivityAt} /> ·{" "}
                      {[session.branch, session.externalId.slice(-8)].filter(Boolean).join(" · ")}
                    </span>
                  </span>
                  <StateBadge look={levelLook(session.level, session.presence === "offline")} />
                </label>
              ))
          }
        </Loaded>
      </div>
    </fieldset>
  );
}
