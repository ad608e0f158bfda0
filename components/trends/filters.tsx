"use client";

import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { setInAddress } from "@/components/data/address";
import { useApi } from "@/components/data/use-api";
import { Input, Select } from "@/components/ui/field";
import type { SessionFilters } from "@/lib/sessions/views";

/** What Trends and Catch up show, all of which is in the address. `from` and `to` serve the custom period. */
export type Place = Record<"period" | "from" | "to" | "seat" | "project", string>;

export function usePlace(periods: Record<string, string>): Place {
  const address = useSearchParams();
  const read = (name: string): string => address.get(name) ?? "";
  const period = read("period") === "custom" || Object.hasOwn(periods, read("period")) ? read("period") : "";
  return { period, from: read("from"), to: read("to"), seat: read("seat"), project: read("project") };
}

/** As a `datetime-local` field has it, in the browser's zone. Its first ten characters are the day. */
export function localTime(time: Date): string {
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

interface FiltersProps {
  place: Place;
  /** By their values in the address, of which the default is empty. */
  periods: Record<string, string>;
  precision: "date" | "datetime-local";
  /** Where a custom period starts out. */
  custom(): Pick<Place, "from" | "to">;
}

export function Filters({ place, periods, precision, custom }: FiltersProps): ReactNode {
  const { data } = useApi<SessionFilters>("/session-filters", { topics: ["settings"] });
  const choice = (name: "seat" | "project", label: string, all: string, known: string[] = []): ReactNode => (
    <Select
      aria-label={label}
      className="sm:w-40"
      value={place[name]}
      onChange={({ target }) => setInAddress({ [name]: target.value })}
    >
      <option value="">{all}</option>
      {[...new Set([...known, place[name]])].filter(Boolean).map((value) => (
        <option key={value}>{value}</option>
      ))}
    </Select>
  );
  // The address changes a moment after the key, and would put back half a date.
  const bound = (name: "from" | "to", label: string): ReactNode => (
    <Input
      type={precision}
      aria-label={label}
      className={precision === "date" ? "sm:w-auto" : "col-span-2 sm:w-auto"}
      defaultValue={place[name]}
      onChange={({ target }) => setInAddress({ [name]: target.value })}
    />
  );
  return (
    <div className="grid w-full grid-cols-2 gap-1.5 sm:flex sm:w-auto sm:flex-wrap">
      <Select
        aria-label="Period"
        className="col-span-2"
        value={place.period}
        onChange={({ target: { value } }) =>
          setInAddress({ period: value, ...(value === "custom" ? custom() : { from: "", to: "" }) })
        }
      >
        {Object.entries({ ...periods, custom: "Custom period" }).map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </Select>
      {place.period === "custom" && (
        <>
          {bound("from", "From")}
          {bound("to", "To")}
        </>
      )}
      {choice("seat", "Seat", "All seats", data?.seats)}
      {choice("project", "Repository", "All repositories", data?.repos)}
    </div>
  );
}
