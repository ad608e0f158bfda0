"use client";

import clsx from "clsx";
import { ArrowDownToLine, ArrowUpToLine, Keyboard } from "lucide-react";
import type { ReactNode } from "react";
import { useKeys } from "@/components/keys/use-keys";
import { useOverlay } from "@/components/shell/overlays";
import { Button } from "@/components/ui/button";
import { plural } from "@/lib/core/text";
import type { Direction, Landmark, Landmarks } from "./landmarks";
import { useViewing } from "./viewing";

const JUMPS: { sort: Landmark; key: string; colour: string }[] = [
  { sort: "prompt", key: "p", colour: "bg-accent" },
  { sort: "error", key: "e", colour: "bg-red" },
  { sort: "compaction", key: "c", colour: "bg-orange-solid" },
];

function KeyHelp(): ReactNode {
  const show = useOverlay();
  return (
    <Button
      variant="ghost"
      size="sm"
      icon={Keyboard}
      aria-label="Keyboard keys"
      title="Keyboard keys (?)"
      className="max-sm:hidden"
      onClick={() => show("keys")}
    />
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
  // The shell takes the first G, so it is the second that comes here.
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
