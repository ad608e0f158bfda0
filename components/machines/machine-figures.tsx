import clsx from "clsx";
import type { ReactNode } from "react";

import { Ago } from "@/components/ui/time";
import { formatBytes, plural } from "@/lib/core/text";
import type { MachineView } from "@/lib/machines/views";
import { describeOffset, describeSpan } from "@/lib/machines/wording";

/** A busy machine always has a moment's work on its way. */
const NO_LAG_MS = 2000;

function lagOf({ lagMs }: MachineView): ReactNode {
  if (lagMs === null) return "Catching up";
  return lagMs < NO_LAG_MS ? "None" : describeSpan(lagMs);
}

function spoolOf({ spooled }: MachineView): string {
  return spooled?.batches
    ? `${plural(spooled.batches, "batch", "batches")}, ${formatBytes(spooled.bytes)}`
    : "Empty";
}

/** What its last heartbeat said. Once it has gone silent, only when that was is still known to be so. */
export function MachineFigures({ machine, heardAt }: { machine: MachineView; heardAt: string }): ReactNode {
  const { state, backlog, clockOffsetMs, role } = machine;
  const current = (value: ReactNode): ReactNode => (state === "silent" ? "Unknown" : value);
  const figures: Record<string, ReactNode> = {
    "Last heard": <Ago at={heardAt} />,
    Lag: current(lagOf(machine)),
    Backlog: current(backlog ? plural(backlog, "file") : "None"),
    ...(role !== "server" && {
      Spool: current(spoolOf(machine)),
      Clock: clockOffsetMs === 0 ? "Right" : describeOffset(clockOffsetMs),
    }),
  };
  return (
    <dl className="mt-2.5 grid grid-cols-2 gap-x-4 gap-y-2 sm:grid-cols-3 lg:grid-cols-5">
      {Object.entries(figures).map(([name, value]) => (
        <div key={name} className="min-w-0">
          <dt className="text-muted text-xs">{name}</dt>
          <dd className={clsx("tabular-nums", value === "Unknown" && "text-muted")}>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
