"use client";

import { Bot, GitFork, type LucideIcon, Users } from "lucide-react";
import { type ReactNode, useState } from "react";
import { levelLook } from "@/components/health/looks";
import { PRESENCE_LOOKS } from "@/components/seat/looks";
import { Field, Input, Select } from "@/components/ui/field";
import { WAKE_LOOKS } from "@/components/wake/looks";
import type { SeatView } from "@/lib/seats/views";
import { LimitNotice } from "./ability";
import { abilityOf, type Choice, type Mode, type Receivers } from "./delegate-choice";

const MODES: Record<Mode, { label: string; hint: string; icon: LucideIcon }> = {
  seat: { label: "Another seat", hint: "The lane moves when it accepts.", icon: Users },
  subagent: { label: "Its own sub-agent", hint: "The lane stays where it is.", icon: GitFork },
  fresh: { label: "A fresh agent", hint: "A new seat in this checkout.", icon: Bot },
};

function describeReceiver({ name, presence, health, wake, benched }: SeatView): string {
  const level = health.past || health.level === "unknown" ? null : levelLook(health.level).label;
  const facts = [
    PRESENCE_LOOKS[presence].label,
    level,
    benched ? "benched" : `wake ${WAKE_LOOKS[wake.state].label}`,
  ];
  return `${name} (${facts.filter(Boolean).join(", ").toLowerCase()})`;
}

interface Props {
  receivers: Receivers;
  choice: Choice;
  fault: string | undefined;
  onChange(change: Partial<Choice>): void;
}

export function DelegateReceiver({ receivers, choice, fault, onChange }: Props): ReactNode {
  const { seats, subagent, fresh } = receivers;
  const ability = abilityOf(receivers, choice);
  const possible: Record<Mode, boolean> = {
    seat: seats.length > 0,
    subagent: subagent.works !== "never",
    fresh: fresh.some(({ works }) => works !== "never"),
  };
  // The arrow keys move through the modes, so only the opening puts the focus in the list of seats.
  const [touched, setTouched] = useState(false);
  return (
    <div className="grid gap-4 border-b pb-5 sm:col-span-2 sm:grid-cols-2">
      <fieldset className="grid gap-2 sm:col-span-2 sm:grid-cols-3" onChange={() => setTouched(true)}>
        <legend className="mb-1.5 font-medium">Who takes the work</legend>
        {Object.entries(MODES).map(([mode, { label, hint, icon: Icon }]) => (
          <label
            key={mode}
            className="relative flex gap-2.5 rounded-lg border border-line-strong px-3 py-2 outline-accent outline-offset-2 hover:bg-subtle has-checked:border-accent has-checked:bg-accent-soft has-focus-visible:outline-2"
          >
            <input
              type="radio"
              name="mode"
              checked={mode === choice.mode}
              onChange={() => onChange({ mode: mode as Mode })}
              className="absolute inset-0 size-full cursor-pointer opacity-0"
            />
            <Icon aria-hidden className="mt-0.5 size-4 shrink-0 text-muted" />
            <span className="grid content-start">
              <span className="font-medium">{label}</span>
              <span className="text-muted text-xs">
                {possible[mode as Mode] ? hint : "Not available. See why."}
              </span>
            </span>
          </label>
        ))}
      </fieldset>
      {choice.mode === "seat" && possible.seat && (
        <Field label="Send to" error={fault}>
          <Select
            name="to"
            value={choice.to}
            autoFocus={!touched}
            onChange={({ target }) => onChange({ to: target.value })}
          >
            <option value="" disabled>
              Choose a seat
            </option>
            {seats.map((seat) => (
              <option key={seat.id} value={seat.name}>
                {describeReceiver(seat)}
              </option>
            ))}
          </Select>
        </Field>
      )}
      {choice.mode === "fresh" && possible.fresh && (
        <>
          <Field label="Agent">
            <Select value={choice.harness} onChange={({ target }) => onChange({ harness: target.value })}>
              {fresh.map(({ harness, label, works }) => (
                <option key={harness} value={harness}>
                  {works === "never" ? `${label} (not available)` : label}
                </option>
              ))}
            </Select>
          </Field>
          <Field label="Name of the new seat">
            <Input name="to" placeholder="Optional" autoComplete="off" />
          </Field>
        </>
      )}
      {ability?.works === "now" && (
        <p className="-mt-1 text-muted wrap-anywhere sm:col-span-2">{ability.reason}</p>
      )}
      {ability && ability.works !== "now" && (
        <div className="sm:col-span-2">
          <LimitNotice limit={{ ...ability, works: ability.works }} />
        </div>
      )}
    </div>
  );
}
