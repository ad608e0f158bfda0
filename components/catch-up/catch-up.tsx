"use client";

import { useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { Check, CheckCheck, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { setInAddress } from "@/components/data/address";
import { api, withQuery } from "@/components/data/api";
import { CLOCK_REFRESH_MS, type Follows, useWrite } from "@/components/data/use-api";
import { Filters, localTime, type Place, usePlace } from "@/components/trends/filters";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { formatMoment } from "@/components/ui/format";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { EmptyState, Loaded } from "@/components/ui/states";
import { Ago } from "@/components/ui/time";
import type { CatchUp as View } from "@/lib/catch-up/views";
import { KINDS } from "./looks";
import { Timeline } from "./timeline";
import { useLook } from "./use-look";

const HOUR = 60 * 60_000;
const PERIODS = {
  "": "Since I last looked",
  "1h": "Last hour",
  "8h": "Last 8 hours",
  "24h": "Last 24 hours",
  "7d": "Last 7 days",
};

function boundsOf({ period, from, to }: Pick<Place, "period" | "from" | "to">): {
  since?: string;
  until?: string;
} {
  if (!period) return {};
  const hours = Number.parseInt(period, 10) * (period.endsWith("d") ? 24 : 1);
  const until = new Date(to).toJSON() ?? undefined;
  if (period === "custom")
    return {
      since: new Date(from).toJSON() ?? new Date(Date.parse(until ?? Date()) - 24 * HOUR).toJSON(),
      until,
    };
  return { since: new Date(Date.now() - hours * HOUR).toJSON() };
}

function Period({ view: { start, since, until }, place }: { view: View; place: Place }): ReactNode {
  if (start === "first-look") return "Your first look, so the last 24 hours";
  if (start === "long-absence") return "You last looked over a month ago, so the last 31 days";
  if (place.period === "custom") return `${formatMoment(since)} to ${formatMoment(until)}`;
  return (
    <>
      {start === "last-look" ? "You last looked" : "From"} <Ago at={since} />
    </>
  );
}

function Summary({ view, action }: { view: View; action: ReactNode }): ReactNode {
  return (
    <section
      aria-label="Summary"
      className="flex flex-wrap items-start justify-between gap-x-6 gap-y-3 rounded-lg border bg-surface p-4"
    >
      <ul className="grid min-w-0 flex-1 basis-72 gap-1 text-base">
        {view.summary.map(({ text, pressing }) => (
          <li key={text} className={clsx("flex gap-2 wrap-anywhere", pressing && "font-medium")}>
            <span className="grid h-5.5 w-4 shrink-0 place-items-center">
              {pressing ? (
                <TriangleAlert aria-hidden className="size-4 text-orange" />
              ) : (
                <span className="size-1 rounded-full bg-muted" />
              )}
            </span>
            {text}
          </li>
        ))}
      </ul>
      {action}
    </section>
  );
}

function Nothing({ place }: { place: Place }): ReactNode {
  const narrowed = Boolean(place.seat || place.project);
  const widen = (): void => setInAddress({ period: "7d", from: "", to: "", seat: "", project: "" });
  return (
    <Card>
      <EmptyState
        icon={CheckCheck}
        title={place.period || narrowed ? "Nothing happened in this period" : "You are caught up"}
        action={
          (narrowed || place.period !== "7d") && <Button onClick={widen}>Show all of the last 7 days</Button>
        }
      >
        Levels, compactions, recoveries, mail, merges and actions appear here as the agents work.
      </EmptyState>
    </Card>
  );
}

export function CatchUp(): ReactNode {
  const place = usePlace(PERIODS);
  const { period, seat, project } = place;
  const query = useQuery({
    queryKey: ["/catch-up", place],
    // The bounds are worked out at each fetch, or "Last hour" would grow for as long as the page stays open.
    queryFn: () => api<View>("GET", withQuery("/catch-up", { ...boundsOf(place), seat, project })),
    // It goes by the clock: a timeline that shifted with every reply could not be read.
    meta: { topics: ["settings"] } satisfies Follows,
    refetchInterval: CLOCK_REFRESH_MS,
  });
  // A look at one seat or at last week is no look at all that is new.
  const whole = !period && !seat && !project;
  useLook(whole && query.isFetchedAfterMount ? query.dataUpdatedAt : 0, query.refetch);
  const markSeen = useWrite((seenUntil: string) => api("POST", "/catch-up/looks", { seenUntil }));
  const custom = (): Pick<Place, "from" | "to"> => ({
    from: localTime(new Date(query.data?.since ?? Date.now() - 24 * HOUR)),
    to: localTime(new Date(Date.now() + 60_000)),
  });

  return (
    <>
      <PageHeader
        title="Catch up"
        summary={query.data && <Period view={query.data} place={place} />}
        actions={<Filters place={place} periods={PERIODS} precision="datetime-local" custom={custom} />}
      />
      <Loaded query={query}>
        {(view) =>
          view.seats.length === 0 ? (
            <Nothing place={place} />
          ) : (
            <div className="grid grid-cols-1 gap-3">
              <Summary
                view={view}
                action={
                  whole && (
                    <Button
                      icon={Check}
                      busy={markSeen.isPending}
                      onClick={() => markSeen.mutate(view.until)}
                    >
                      Mark as seen
                    </Button>
                  )
                }
              />
              {markSeen.error && <Notice kind="error">{markSeen.error.message}</Notice>}
              {view.truncated.length > 0 && (
                <Notice kind="info">
                  Only the latest are shown of:{" "}
                  {view.truncated
                    .map((kind) => KINDS[kind as keyof typeof KINDS].label.toLowerCase())
                    .join(", ")}
                  . Choose a shorter period, a seat or a repository for the rest.
                </Notice>
              )}
              <Timeline key={JSON.stringify(place)} view={view} />
            </div>
          )
        }
      </Loaded>
    </>
  );
}
