"use client";

import type { UseMutationResult } from "@tanstack/react-query";
import clsx from "clsx";
import { type ReactNode, useId } from "react";
import { api } from "@/components/data/api";
import { useMe } from "@/components/data/me";
import { useWrite } from "@/components/data/use-api";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { Switch } from "@/components/ui/switch";
import { Ago } from "@/components/ui/time";
import { useTeamWake } from "./use-wake";

export function usePause(): UseMutationResult<unknown, Error, boolean> {
  return useWrite((paused: boolean) => api("PATCH", "/wake", { paused }));
}

export function PauseSwitch({ className }: { className?: string }): ReactNode {
  const id = useId();
  const { mayAct } = useMe();
  const { data } = useTeamWake();
  const pause = usePause();
  if (!mayAct) return null;
  return (
    <div className={clsx("flex min-h-8 flex-wrap items-center gap-x-2", className)}>
      <Switch
        id={id}
        checked={Boolean(data?.paused)}
        disabled={!data}
        // A double click must not resume what its first half paused.
        onClick={(event) => event.detail > 1 && event.preventDefault()}
        onCheckedChange={(paused) => pause.mutate(paused)}
      />
      <label htmlFor={id} className="cursor-pointer select-none whitespace-nowrap">
        Pause wakes
      </label>
      {pause.error && (
        <p role="alert" className="text-red text-xs">
          {pause.error.message}
        </p>
      )}
    </div>
  );
}

export function PausedNotice(): ReactNode {
  const { mayAct } = useMe();
  const paused = useTeamWake().data?.paused;
  const pause = usePause();
  if (!paused) return null;
  const resume = (
    <Button size="sm" className="-my-1" busy={pause.isPending} onClick={() => pause.mutate(false)}>
      Resume
    </Button>
  );
  return (
    <Notice kind="warning" action={mayAct && resume}>
      <strong className="font-medium">
        All wakes were paused by {paused.by} <Ago at={paused.at} />.
      </strong>{" "}
      Mail and actions wait for each agent's next turn. {pause.error?.message}
    </Notice>
  );
}
