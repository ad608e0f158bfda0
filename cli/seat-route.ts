import { WatchbillError } from "@/lib/core/errors";

export function seatRoute(seat: string): string {
  // These would vanish from the URL's path, and the request would reach another route.
  if (/^\.{0,2}$/.test(seat))
    throw new WatchbillError("invalid_input", "Name a seat. `watchbill status` lists them.");
  return `/seats/${encodeURIComponent(seat)}`;
}
