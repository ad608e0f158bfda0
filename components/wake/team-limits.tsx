"use client";

import type { FormEvent, ReactNode } from "react";
import { api } from "@/components/data/api";
import { useMe } from "@/components/data/me";
import { useWrite } from "@/components/data/use-api";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Field, Input } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { Refilled } from "@/components/ui/refilled";
import { Loaded } from "@/components/ui/states";
import type { WakeLimits } from "@/lib/wake/views";
import { PauseSwitch } from "./pause";
import { useTeamWake } from "./use-wake";
import { BudgetUse } from "./wake-facts";

const FIELDS: readonly { name: keyof WakeLimits; label: string; hint: string }[] = [
  { name: "seatBudget", label: "Seat budget", hint: "Wakes of one seat in an hour" },
  { name: "teamBudget", label: "Team budget", hint: "Wakes of all seats in an hour" },
  { name: "hopLimit", label: "Hop limit", hint: "Agents waking one another in a row" },
];

export function TeamLimits(): ReactNode {
  const { isAdmin } = useMe();
  const query = useTeamWake();
  const save = useWrite((limits: Partial<WakeLimits>) => api("PATCH", "/wake", limits));

  function submit(event: FormEvent<HTMLFormElement>, defaults: WakeLimits): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    save.mutate(
      Object.fromEntries(FIELDS.map(({ name }) => [name, Number(form.get(name) || defaults[name])])),
    );
  }

  return (
    <Card
      title="Wake limits"
      description="They stop agents from waking one another without end. An empty field keeps the default."
      actions={<PauseSwitch />}
    >
      <Loaded query={query}>
        {(team) => (
          <form
            onSubmit={(event) => submit(event, team.defaults)}
            onInput={() => save.reset()}
            className="grid gap-4"
          >
            <div className="grid gap-4 sm:grid-cols-3">
              {FIELDS.map(({ name, label, hint }) => (
                <Refilled key={name} saved={team[name]}>
                  <Field label={label} hint={hint}>
                    <Input
                      name={name}
                      type="number"
                      min={1}
                      defaultValue={team[name] === team.defaults[name] ? "" : team[name]}
                      placeholder={String(team.defaults[name])}
                      disabled={!isAdmin}
                    />
                  </Field>
                </Refilled>
              ))}
            </div>
            {save.error && <Notice kind="error">{save.error.message}</Notice>}
            {save.isSuccess && <Notice kind="success">Saved.</Notice>}
            <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2">
              {isAdmin ? (
                <Button type="submit" variant="primary" busy={save.isPending}>
                  Save limits
                </Button>
              ) : (
                <p className="text-muted">An admin sets these.</p>
              )}
              <p className="flex flex-wrap gap-x-2">
                <span className="text-muted">Team budget, last hour</span>{" "}
                <BudgetUse used={team.used} limit={team.teamBudget} />
              </p>
            </div>
          </form>
        )}
      </Loaded>
    </Card>
  );
}
