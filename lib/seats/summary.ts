import { plural } from "@/lib/core/text";
import { needsAttention } from "./attention";
import type { SeatView } from "./views";

/** The team in one line, for the Team page and for `status`. */
export function summariseTeam(seats: readonly SeatView[]): string {
  const count = (test: (seat: SeatView) => boolean): number => seats.filter(test).length;
  const needing = count(needsAttention);
  const working = count((seat) => seat.presence === "working");
  const offline = count((seat) => seat.presence === "offline");
  const unread = seats.reduce((sum, seat) => sum + seat.unread, 0);
  return [
    plural(seats.length, "seat"),
    needing === 0 ? "none needs attention" : `${needing} ${needing === 1 ? "needs" : "need"} attention`,
    working > 0 && `${working} working`,
    offline > 0 && `${offline} offline`,
    unread > 0 && plural(unread, "unread message"),
  ]
    .filter(Boolean)
    .join(" · ");
}
