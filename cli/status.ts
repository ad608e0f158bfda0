import { locateServer } from "@/lib/client/connection";
import { request } from "@/lib/client/request";
import { percent } from "@/lib/core/text";
import { summariseTeam } from "@/lib/seats/summary";
import type { SeatView } from "@/lib/seats/views";
import type { TeamWake } from "@/lib/wake/views";
import { listSeats } from "./list-seats";
import { table } from "./table";
import { describeWakes } from "./wakes";

const HEADINGS = [
  "SEAT",
  "HARNESS",
  "PRESENCE",
  "LEVEL",
  "CONTEXT",
  "UNREAD",
  "LEDGER",
  "WAKE",
  "HOOKS",
  "REASON",
];

function cellsOf(seat: SeatView): string[] {
  const { name, harness, presence, health, unread, lastLedger, wake, attention } = seat;
  const { tokens, limit } = health.context ?? {};
  return [
    name,
    harness,
    presence,
    health.past ? `was ${health.level}` : health.level,
    typeof tokens === "number" && limit ? percent(tokens / limit) : "unknown",
    String(unread),
    lastLedger?.confidence ?? "none",
    wake.state,
    seat.hooks.state,
    attention.reasons.join("; ") || health.reason,
  ];
}

export async function runStatus({ json }: { json?: boolean }): Promise<void> {
  const server = locateServer(process.env, "script");
  const [seats, wake] = await Promise.all([listSeats(server), request<TeamWake>(server, "GET", "/wake")]);

  if (json) return console.log(JSON.stringify({ seats, wake }, null, 2));
  if (seats.length > 0) console.log(`${summariseTeam(seats)}\n\n${table([HEADINGS, ...seats.map(cellsOf)])}`);
  else
    console.log(
      `No seats yet. Watch a folder at ${server.url}/settings/sources, or run \`watchbill seat add\`.`,
    );
  if (wake.paused) console.log(`\n${describeWakes(wake)}`);
}
