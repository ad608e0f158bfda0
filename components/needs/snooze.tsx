"use client";

import { useMutation, useQueryClient } from "@tanstack/react-query";
import { AlarmClock, X } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { api } from "@/components/data/api";
import { Button } from "@/components/ui/button";
import { Toast } from "@/components/ui/toast";
import type { NeedView } from "@/lib/needs/views";

const CHOICES = [
  { minutes: 15, short: "15m", long: "15 minutes" },
  { minutes: 60, short: "1h", long: "1 hour" },
  { minutes: 240, short: "4h", long: "4 hours" },
  { minutes: 1440, short: "1d", long: "1 day" },
];

interface SnoozeProps {
  need: NeedView;
  /** Names the need, for a screen reader. */
  label: string;
  /** The remedy, whose place the choices take. */
  children: ReactNode;
}

/** One button opens the choices, closes them and undoes the snooze, so that it keeps the keyboard's focus throughout. */
export function Snooze({ need, label, children }: SnoozeProps): ReactNode {
  const client = useQueryClient();
  const toggle = useRef<HTMLButtonElement>(null);
  const [choosing, setChoosing] = useState(false);
  const path = `/needs/${need.id}/snooze`;
  const change = useMutation({
    mutationFn: (minutes: number | null) =>
      minutes === null ? api("DELETE", path) : api("PUT", path, { minutes }),
    onSettled: () => client.invalidateQueries({ queryKey: ["/needs"] }),
  });

  function close(): void {
    setChoosing(false);
    toggle.current?.focus();
  }

  const look = need.snooze
    ? { "aria-label": `Undo snooze: ${label}`, children: "Undo", onClick: () => change.mutate(null) }
    : {
        "aria-label": `Snooze: ${label}`,
        "aria-expanded": choosing,
        title: choosing ? "Cancel" : "Snooze",
        variant: "ghost" as const,
        icon: choosing ? X : AlarmClock,
        className: "w-7 px-0!",
        onClick: () => setChoosing(!choosing),
      };
  return (
    <>
      {!need.snooze && !choosing && children}
      {!need.snooze && choosing && (
        <fieldset
          aria-label="Snooze for"
          className="flex gap-0.5"
          onKeyDown={({ key }) => key === "Escape" && close()}
        >
          {CHOICES.map(({ minutes, short, long }, index) => (
            <Button
              key={minutes}
              size="sm"
              autoFocus={index === 0}
              aria-label={`${short}: snooze for ${long}`}
              className="px-1.5!"
              onClick={() => {
                close();
                change.mutate(minutes);
              }}
            >
              {short}
            </Button>
          ))}
        </fieldset>
      )}
      <Button ref={toggle} size="sm" {...look} />
      {change.error && (
        <Toast alert>
          The snooze of {need.name} was not saved. {change.error.message}
          <Button size="sm" onClick={change.reset}>
            Close
          </Button>
        </Toast>
      )}
    </>
  );
}
