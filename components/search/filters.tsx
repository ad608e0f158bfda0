"use client";

import type { ReactNode } from "react";
import { useRoster } from "@/components/team/use-roster";
import { Field, Input, Select } from "@/components/ui/field";
import type { Place } from "./place";

const SPEAKERS = { user: "User", assistant: "Agent", tool: "Tools", system: "Harness" };

interface FiltersProps {
  place: Place;
  onChange(fields: Partial<Place>): void;
}

function named(values: readonly string[]): Record<string, string> {
  return Object.fromEntries(values.toSorted().map((value) => [value, value]));
}

export function Filters({ place, onChange }: FiltersProps): ReactNode {
  const seats = useRoster().data ?? [];
  const control = (
    name: keyof Place,
  ): { value: string; onChange(event: { target: { value: string } }): void } => ({
    value: place[name],
    onChange: ({ target }) => onChange({ [name]: target.value }),
  });
  const choice = (label: string, name: keyof Place, options: Record<string, string>): ReactNode => (
    <Field label={label}>
      <Select {...control(name)}>
        <option value="">Any</option>
        {Object.entries({ ...(place[name] && named([place[name]])), ...options }).map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </Select>
    </Field>
  );
  return (
    <>
      {choice("Seat", "seat", named(seats.map(({ name }) => name)))}
      {choice("Repository", "repo", named(seats.map(({ project }) => project.repo ?? project.name)))}
      {choice("Harness", "harness", named(seats.map(({ harness }) => harness)))}
      {choice("Speaker", "speaker", SPEAKERS)}
      <Field label="Tool">
        <Input placeholder="Bash, Edit, …" maxLength={200} autoCapitalize="none" {...control("tool")} />
      </Field>
      <Field label="Session">
        <Input placeholder="Its id" maxLength={200} autoCapitalize="none" {...control("session")} />
      </Field>
      <Field label="From">
        <Input type="date" max={place.to || "9998-12-31"} {...control("from")} />
      </Field>
      <Field label="To">
        <Input type="date" min={place.from} max="9998-12-31" {...control("to")} />
      </Field>
    </>
  );
}
