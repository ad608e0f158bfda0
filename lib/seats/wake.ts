import type { SeatView } from "./views";

/** Nothing can start an idle agent's turn, so the reason says how its mail does reach it. */
export function wakeOf(connected: boolean): SeatView["wake"] {
  return {
    state: "off",
    reason: connected
      ? "No wake route. The agent gets mail and briefs when it next calls Watchbill over MCP."
      : "No wake route, and this seat is only watched. Mail and briefs wait until its agent connects over MCP.",
  };
}
