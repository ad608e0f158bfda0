"use client";

import type { ReactNode } from "react";
import { setInAddress } from "@/components/data/address";
import { useApi } from "@/components/data/use-api";
import { describeAgent } from "@/components/seat/looks";
import { Input, Select } from "@/components/ui/field";
import { Switch } from "@/components/ui/switch";
import type { SessionFilters } from "@/lib/sessions/views";
import type { Filters } from "./use-filters";

export function FilterForm({ filters }: { filters: Filters }): ReactNode {
  const { data } = useApi<SessionFilters>("/session-filters", { topics: ["seat"] });

  const choice = (
    name: "seat" | "harness" | "repo",
    label: string,
    all: string,
    known: string[] = [],
  ): ReactNode => (
    <Select
      aria-label={label}
      className={name === "repo" ? "col-span-2" : undefined}
      value={filters[name]}
      onChange={({ target }) => setInAddress({ [name]: target.value })}
    >
      <option value="">{all}</option>
      {[...new Set([...known, filters[name]])].filter(Boolean).map((value) => (
        <option key={value} value={value}>
          {name === "harness" ? describeAgent({ harness: value, model: null }) : value}
        </option>
      ))}
    </Select>
  );
  // The address changes a moment after the key, and would put back half a date.
  const day = (name: "from" | "to", label: string): ReactNode => (
    <label htmlFor={`sessions-${name}`} className="grid min-w-0 gap-1 text-muted text-xs">
      {label}
      <Input
        id={`sessions-${name}`}
        type="date"
        className="px-2!"
        defaultValue={filters[name]}
        onChange={({ target }) => setInAddress({ [name]: target.value })}
      />
    </label>
  );

  return (
    <div className="grid grid-cols-2 gap-2 border-b p-3">
      {choice("seat", "Seat", "All seats", data?.seats)}
      {choice("harness", "Harness", "All harnesses", data?.harnesses)}
      {choice("repo", "Repository", "All repositories", data?.repos)}
      {day("from", "From")}
      {day("to", "To")}
      <label htmlFor="sessions-compacted" className="col-span-2 flex h-7 items-center justify-between">
        Has compactions
        <Switch
          id="sessions-compacted"
          checked={filters.compacted === "true"}
          onCheckedChange={(on) => setInAddress({ compacted: on ? "true" : "" })}
        />
      </label>
    </div>
  );
}
