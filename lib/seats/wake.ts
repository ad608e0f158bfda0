import type { SeatView } from "./views";

function deliveryOf(connected: boolean, hooks: SeatView["hooks"]["state"]): string {
  if (hooks === "active" || hooks === "installed")
    return "Its hooks deliver mail and briefs at its next prompt or tool call.";
  if (hooks === "silent")
    return "Its hooks are silent, so mail and briefs wait until it calls Watchbill over MCP.";
  return connected
    ? "It has no hooks, so mail and briefs wait until it next calls Watchbill over MCP."
    : "It is only watched, so mail and briefs wait until it is connected.";
}

/** Nothing can start an idle agent's turn, so the reason says how its mail does reach it. */
export function wakeOf(connected: boolean, hooks: SeatView["hooks"]["state"]): SeatView["wake"] {
  return { state: "off", reason: `Nothing wakes this agent. ${deliveryOf(connected, hooks)}` };
}
