import { locateServer } from "@/lib/client/connection";
import { request } from "@/lib/client/request";
import { oneLine } from "@/lib/core/text";
import type { SeatView } from "@/lib/seats/views";
import type { TeamWake } from "@/lib/wake/views";
import { listSeats } from "./list-seats";
import { table } from "./table";

const HEADINGS = ["SEAT", "STATE", "ROUTE", "LAST DELIVERY", "REASON"];

export function describeWakes({ paused, used, teamBudget }: TeamWake): string {
  return paused
    ? `All wakes were paused by ${oneLine(paused.by)} at ${paused.at}. \`watchbill wakes resume\` resumes them.`
    : `Wakes are on. ${used} of the team's ${teamBudget} were used in the last hour.`;
}

function cellsOf({ name, wake: { state, route, lastDelivery, reason, fix } }: SeatView): string[] {
  return [name, state, route ?? "none", lastDelivery?.at ?? "never", `${reason} ${fix ?? ""}`];
}

export async function runWakesStatus({ json }: { json?: boolean }): Promise<void> {
  const server = locateServer(process.env, "script");
  const [team, seats] = await Promise.all([request<TeamWake>(server, "GET", "/wake"), listSeats(server)]);
  if (json) {
    const wakes = seats.map(({ id, name, benched, wake }) => ({ id, name, benched, wake }));
    return console.log(JSON.stringify({ ...team, seats: wakes }, null, 2));
  }
  console.log(describeWakes(team));
  if (seats.length > 0) console.log(`\n${table([HEADINGS, ...seats.map(cellsOf)])}`);
}

export async function runWakesPause(paused: boolean, { json }: { json?: boolean }): Promise<void> {
  const team = await request<TeamWake>(locateServer(process.env, "script"), "PATCH", "/wake", { paused });
  console.log(json ? JSON.stringify(team, null, 2) : describeWakes(team));
}
