"use client";

import Link from "next/link";
import type { FormEvent, ReactNode } from "react";
import { api } from "@/components/data/api";
import { useMe } from "@/components/data/me";
import { useApi, useWrite } from "@/components/data/use-api";
import { seatPath } from "@/components/seat/looks";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { Refilled } from "@/components/ui/refilled";
import { Loaded } from "@/components/ui/states";
import type { Thresholds } from "@/lib/health/model";
import type { TeamThresholds as View } from "@/lib/seats/views";
import { describeThresholds, readThresholds, ThresholdFields } from "./threshold-fields";

function changed({ thresholds, defaults }: View): Partial<Thresholds> {
  return Object.fromEntries(
    Object.entries(thresholds).filter(([name, value]) => value !== defaults[name as keyof Thresholds]),
  );
}

function OwnThresholds({ seats }: Pick<View, "seats">): ReactNode {
  return (
    <div className="grid grid-cols-1 gap-1.5 border-t pt-4">
      <h3 className="font-medium">Seats with their own</h3>
      {seats.length === 0 && (
        <p className="text-muted">None. They are set in a seat's settings, on its page.</p>
      )}
      {seats.map(({ name, overrides }) => (
        <p key={name} className="wrap-anywhere">
          <Link href={seatPath(name)} prefetch={false} className="link mr-2">
            {name}
          </Link>
          <span className="text-muted">{describeThresholds(overrides).join(". ")}</span>
        </p>
      ))}
    </div>
  );
}

export function TeamThresholds(): ReactNode {
  const { isAdmin } = useMe();
  const query = useApi<View>("/thresholds", { topics: ["settings"] });
  const save = useWrite((thresholds: Partial<Thresholds>) => api("PUT", "/thresholds", thresholds));

  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget, (event.nativeEvent as SubmitEvent).submitter);
    save.mutate(form.has("restore") ? {} : readThresholds(form));
  }

  return (
    <Card
      title="Health thresholds"
      description="Where each indicator triggers. An empty field keeps the default, and a seat can have its own."
    >
      <Loaded query={query}>
        {(view) => (
          <form onSubmit={submit} onInput={() => save.reset()} className="grid gap-4">
            <div className="grid gap-4 sm:grid-cols-2">
              <Refilled saved={view}>
                <ThresholdFields own={changed(view)} inherited={view.defaults} disabled={!isAdmin} />
              </Refilled>
            </div>
            {save.error && <Notice kind="error">{save.error.message}</Notice>}
            {save.isSuccess && <Notice kind="success">Saved. Every seat has been assessed again.</Notice>}
            {isAdmin && (
              <div className="flex flex-wrap gap-2">
                <Button type="submit" variant="primary" busy={save.isPending}>
                  Save thresholds
                </Button>
                {Object.keys(changed(view)).length > 0 && (
                  <Button type="submit" name="restore" formNoValidate disabled={save.isPending}>
                    Restore defaults
                  </Button>
                )}
              </div>
            )}
            {!isAdmin && <p className="text-muted">Changing them needs the admin role.</p>}
            <OwnThresholds seats={view.seats} />
          </form>
        )}
      </Loaded>
    </Card>
  );
}
