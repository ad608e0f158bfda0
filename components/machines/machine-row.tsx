"use client";

import { Laptop, Server, TriangleAlert } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { api } from "@/components/data/api";
import { useMe } from "@/components/data/me";
import { seatPath } from "@/components/seat/looks";
import { Badge, StateBadge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { WithCode } from "@/components/ui/code";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Notice } from "@/components/ui/notice";
import { plural } from "@/lib/core/text";
import type { MachineView } from "@/lib/machines/views";
import { describeOffset } from "@/lib/machines/wording";
import { MACHINE_LOOKS } from "./looks";
import { MachineFigures } from "./machine-figures";

const SEATS_SHOWN = 8;

function adviceOn({ role, state, watching, clockOffsetMs }: MachineView): string | null {
  if (role === "server")
    return state === "silent" ? "This server has stopped. Remove it if it is gone for good." : null;
  if (state === "unmonitored") {
    const clock =
      clockOffsetMs === 0 ? "" : `Its clock is ${describeOffset(clockOffsetMs)}, which is corrected for. `;
    return `${clock}It has a token and no collector. Run \`watchbill collect\` there to follow its folders and carry out actions.`;
  }
  if (state !== "reporting")
    return "See that it is on, can reach this server, and runs `watchbill collect`. It then catches up.";
  return watching === 0
    ? "It watches no folder yet. Start it with `--watch FOLDER` or switch one on under Sources."
    : null;
}

function Seats({ seats }: { seats: string[] }): ReactNode {
  const [all, setAll] = useState(false);
  const hidden = all ? 0 : seats.length - SEATS_SHOWN;
  return (
    <p className="mt-2 flex flex-wrap items-center gap-x-3 text-xs leading-6">
      <span className="text-muted">{seats.length === 0 ? "No seats yet" : plural(seats.length, "seat")}</span>
      {(all ? seats : seats.slice(0, SEATS_SHOWN)).map((seat) => (
        <Link
          key={seat}
          href={seatPath(seat)}
          prefetch={false}
          className="max-w-full truncate font-medium hover:underline"
        >
          {seat}
        </Link>
      ))}
      {hidden > 0 && (
        <Button variant="ghost" size="sm" onClick={() => setAll(true)}>
          Show {hidden} more
        </Button>
      )}
    </p>
  );
}

function Errors({ machine: { errors, errorCount } }: { machine: MachineView }): ReactNode {
  return (
    <Notice kind="warning" className="mt-2">
      {errors ? (
        <ul className="grid gap-1">
          {[...new Set(errors)].map((error) => (
            <li key={error}>{error}</li>
          ))}
        </ul>
      ) : (
        `It reports ${plural(errorCount, "error")}, which a reader or an admin can see.`
      )}
    </Notice>
  );
}

export function MachineRow({
  machine,
  serverVersion,
}: {
  machine: MachineView;
  serverVersion: string;
}): ReactNode {
  const { name, role, state, platform, version, heardAt } = machine;
  const { isAdmin } = useMe();
  const [removing, setRemoving] = useState(false);
  const Icon = role === "server" ? Server : Laptop;
  const advice = adviceOn(machine);
  return (
    <li aria-label={name} className="flex gap-3 px-4 py-3">
      <Icon aria-hidden className="mt-1 size-4 shrink-0 text-muted max-sm:hidden" />
      <div className="min-w-0 flex-1">
        <div className="flex items-start gap-4">
          <div className="min-w-0 flex-1">
            <div className="flex min-h-6 flex-wrap items-center gap-x-2 gap-y-1">
              <h3 title={name} className="max-w-full truncate font-semibold">
                {name}
              </h3>
              <StateBadge look={MACHINE_LOOKS[state]} />
              {role === "server" && <Badge>Server</Badge>}
              {machine.versionDiffers && (
                <Badge tone="yellow" icon={TriangleAlert}>
                  Server runs {serverVersion}
                </Badge>
              )}
            </div>
            {version && (
              <p className="mt-0.5 text-muted text-xs wrap-anywhere">
                Watchbill {version} on {platform}
              </p>
            )}
          </div>
          {isAdmin && machine.removable && (
            <Button size="sm" aria-label={`Remove ${name}`} onClick={() => setRemoving(true)}>
              Remove
            </Button>
          )}
        </div>
        {heardAt && <MachineFigures machine={machine} heardAt={heardAt} />}
        {advice && (
          <p className="mt-2 text-muted">
            <WithCode text={advice} />
          </p>
        )}
        {machine.errorCount > 0 && <Errors machine={machine} />}
        <Seats seats={machine.seats} />
      </div>
      {removing && (
        <ConfirmDialog
          title={`Remove ${name}?`}
          description="Its token is revoked at once, so its collector and hooks are refused until it enrols again. Its seats and their history stay."
          action="Remove machine"
          send={() => api("DELETE", `/machines/${encodeURIComponent(name)}`)}
          onClose={() => setRemoving(false)}
        />
      )}
    </li>
  );
}
