"use client";

import { ChartColumn } from "lucide-react";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { setInAddress } from "@/components/data/address";
import { withQuery } from "@/components/data/api";
import { CLOCK_REFRESH_MS, useApi } from "@/components/data/use-api";
import { CHECK_TITLES } from "@/components/recovery/looks";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { formatDay } from "@/components/ui/format";
import { PageHeader } from "@/components/ui/page-header";
import { Segmented } from "@/components/ui/segmented";
import { EmptyState, Loaded } from "@/components/ui/states";
import { addDays } from "@/lib/trends/days";
import type { Figures, Trends as View } from "@/lib/trends/views";
import { ChartCard } from "./chart-card";
import { Filters, localTime, type Place, usePlace } from "./filters";
import { Headlines } from "./headlines";
import { CHECK_RESULTS, COUNT, type Datum, LEVELS, OUTCOMES, TIME, TOKENS, totalOf } from "./series";

const PERIODS = { today: "Today", "": "Last 7 days", "30d": "Last 30 days", "90d": "Last 90 days" };
const NO_TOKENS = "No transcript of this period records token counts.";

function daysOf({ period, from, to }: Place): Pick<Place, "from" | "to"> {
  if (period === "custom") return { from, to };
  const today = localTime(new Date()).slice(0, 10);
  return { from: addDays(today, period === "today" ? 0 : 1 - (Number.parseInt(period, 10) || 7)), to: today };
}

function Charts({ trends }: { trends: View }): ReactNode {
  const cache = useSearchParams().get("cache") === "without" ? "without" : "with";
  const kinds = TOKENS.filter(({ key }) => cache === "with" || key !== "cacheRead");
  // A year's first and last day could otherwise have one name.
  const labelOf = (day: string): string => (trends.days.length > 365 ? day : formatDay(`${day}T12:00`));
  const byDay = (part: keyof Figures): Datum[] =>
    trends.days.map((day) => ({ label: labelOf(day.day), values: day[part] }));
  const ranked = (data: Datum[]): Datum[] =>
    data.sort((a, b) => totalOf(b.values, kinds) - totalOf(a.values, kinds));
  const tokens = { series: kinds, unit: COUNT, empty: NO_TOKENS };
  const { checks, total } = trends.recoveries;
  return (
    <div className="grid grid-cols-1 gap-3">
      <Headlines trends={trends} />
      <div className="grid grid-cols-1 gap-3 lg:grid-cols-2">
        <ChartCard
          id="compactions"
          title="Compactions"
          column="Day"
          data={byDay("compactions")}
          series={OUTCOMES}
          unit={COUNT}
          empty="No session was compacted in this period."
        />
        <ChartCard
          across
          id="checks"
          title="Checks that degrade"
          column="Check"
          data={checks.map(({ key, ...values }) => ({ label: CHECK_TITLES[key], values }))}
          series={CHECK_RESULTS}
          unit={COUNT}
          empty={
            total > 0
              ? "No check failed or was skipped."
              : "No recovery ran in this period. One follows each compaction of a connected agent."
          }
        />
        <ChartCard
          id="levels"
          title="Time at each level"
          column="Day"
          data={byDay("levelMs")}
          series={LEVELS}
          unit={TIME}
          empty="No working time was recorded in this period."
        />
        <ChartCard
          id="days"
          controls={
            <Segmented
              label="Tokens"
              value={cache}
              options={{ with: "All", without: "No cache reads" }}
              onChange={(next) => setInAddress({ cache: next === "with" ? "" : next })}
            />
          }
          title="Tokens by day"
          column="Day"
          data={byDay("tokens")}
          {...tokens}
        />
        <ChartCard
          across
          id="seats"
          title="Tokens by seat"
          column="Seat"
          data={ranked(trends.seats.map(({ name, tokens: values }) => ({ label: name, values })))}
          {...tokens}
        />
        <ChartCard
          across
          id="models"
          title="Tokens by model"
          column="Model"
          data={ranked(
            trends.models.map(({ model, tokens: values }) => ({ label: model ?? "Unknown model", values })),
          )}
          {...tokens}
        />
      </div>
      <p className="text-muted text-xs">
        Days are those of {trends.timeZone.replaceAll("_", " ")}. Each response counts once, and a pause as
        five minutes at most.
      </p>
    </div>
  );
}

function Nothing({ place }: { place: Place }): ReactNode {
  const narrowed = place.seat || place.project || place.period !== "90d";
  const widen = (): void => setInAddress({ period: "90d", from: "", to: "", seat: "", project: "" });
  return (
    <Card>
      <EmptyState
        icon={ChartColumn}
        title="No work in this period"
        action={narrowed && <Button onClick={widen}>Show all of the last 90 days</Button>}
      >
        Trends are drawn from transcripts, as they are watched or imported. Choose a custom period for older
        ones.
      </EmptyState>
    </Card>
  );
}

export function Trends(): ReactNode {
  const place = usePlace(PERIODS);
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const path = withQuery("/trends", { ...daysOf(place), timeZone, seat: place.seat, project: place.project });
  // Every reply changes a sum, so it goes by the clock.
  const query = useApi<View>(path, { topics: ["settings"] }, { refetchInterval: CLOCK_REFRESH_MS });
  return (
    <>
      <PageHeader
        title="Trends"
        actions={<Filters place={place} periods={PERIODS} precision="date" custom={() => daysOf(place)} />}
      />
      <Loaded query={query}>
        {(trends) =>
          trends.seats.length + trends.recoveries.total > 0 ? (
            <Charts trends={trends} />
          ) : (
            <Nothing place={place} />
          )
        }
      </Loaded>
    </>
  );
}
