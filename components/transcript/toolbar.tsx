"use client";

import clsx from "clsx";
import { ArrowDownToLine, ArrowUpToLine, Keyboard } from "lucide-react";
import { Popover } from "radix-ui";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { plural } from "@/lib/core/text";
import type { Direction, Landmark, Landmarks } from "./landmarks";
import { useKeys } from "./use-keys";
import { useViewing } from "./viewing";

const JUMPS: { sort: Landmark; key: string; colour: string }[] = [
  { sort: "prompt", key: "p", colour: "bg-accent" },
  { sort: "error", key: "e", colour: "bg-red" },
  { sort: "compaction", key: "c", colour: "bg-orange-solid" },
];
const KEYS = {
  "Find in transcript": "/",
  "Next match": "N",
  "Next prompt": "P",
  "Next error": "E",
  "Next compaction": "C",
  "The previous one": "Shift + key",
  "Jump to the start": "G",
  "Jump to the end and follow": "Shift + G",
};

function KeyHelp(): ReactNode {
  const [open, setOpen] = useState(false);
  useKeys({ "?": () => setOpen(true) });
  return (
    <Popover.Root open={open} onOpenChange={setOpen}>
      <Popover.Trigger asChild>
        <Button
          variant="ghost"
          size="sm"
          icon={Keyboard}
          aria-label="Keyboard keys"
          title="Keyboard keys (?)"
          className="max-sm:hidden"
        />
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          aria-label="Keyboard keys"
          align="end"
          sideOffset={6}
          className="z-40 w-72 rounded-lg border bg-surface p-3 shadow-lg outline-none"
        >
          <dl className="grid gap-1.5">
            {Object.entries(KEYS).map(([action, key]) => (
              <div key={action} className="flex items-center justify-between">
                <dt>{action}</dt>
                <dd>
                  <kbd className="rounded border bg-subtle px-1.5 py-0.5 font-sans text-muted text-xs">
                    {key}
                  </kbd>
                </dd>
              </div>
            ))}
          </dl>
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}

interface ToolbarProps {
  landmarks: Landmarks;
  step(places: readonly number[], direction: Direction): void;
  leaveFor(end: 0 | "end"): void;
  children: ReactNode;
}

/** Its buttons are also the legend of the map below. */
export function Toolbar({ landmarks, step, leaveFor, children }: ToolbarProps): ReactNode {
  const { session } = useViewing();
  const jumps = JUMPS.flatMap(({ sort, key }) => [
    [key, () => step(landmarks[sort], 1)],
    [key.toUpperCase(), () => step(landmarks[sort], -1)],
  ]);
  useKeys({ ...Object.fromEntries(jumps), g: () => leaveFor(0), G: () => leaveFor("end") });
  return (
    <div className="flex flex-wrap items-center gap-x-2 gap-y-1 px-3 pt-2 sm:px-4">
      {children}
      <div className="flex items-center max-sm:-mx-2 max-sm:flex-auto max-sm:flex-wrap max-sm:justify-between">
        {JUMPS.filter(
          ({ sort }) => sort !== "error" || session.stats.toolCalls !== null || landmarks.error.length > 0,
        ).map(({ sort, key, colour }) => (
          <Button
            key={sort}
            variant="ghost"
            size="sm"
            className="tabular-nums max-sm:px-1.5"
            aria-label={`Next ${sort}, of ${plural(landmarks[sort].length, sort)}`}
            title={`Next ${sort} (${key.toUpperCase()})`}
            disabled={landmarks[sort].length === 0}
            onClick={({ shiftKey }) => step(landmarks[sort], shiftKey ? -1 : 1)}
          >
            <span aria-hidden className={clsx("h-2.5 w-0.5 rounded-full", colour)} />
            {plural(landmarks[sort].length, sort)}
          </Button>
        ))}
        <span className="flex sm:ml-1 sm:border-l sm:pl-1">
          <Button
            variant="ghost"
            size="sm"
            icon={ArrowUpToLine}
            aria-label="Jump to the start"
            title="Jump to the start (G)"
            onClick={() => leaveFor(0)}
          />
          <Button
            variant="ghost"
            size="sm"
            icon={ArrowDownToLine}
            aria-label="Jump to the end"
            title="Jump to the end (Shift+G)"
            onClick={() => leaveFor("end")}
          />
          <KeyHelp />
        </span>
      </div>
    </div>
  );
}
