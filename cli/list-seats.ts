import type { Connection } from "@/lib/client/connection";
import { request } from "@/lib/client/request";
import type { SeatList, SeatView } from "@/lib/seats/views";

export async function listSeats(server: Connection): Promise<SeatView[]> {
  const seats: SeatView[] = [];
  let cursor: string | null = null;
  do {
    const page: SeatList = await request(server, "GET", cursor ? `/seats?cursor=${cursor}` : "/seats");
    seats.push(...page.seats);
    cursor = page.nextCursor;
  } while (cursor);
  return seats;
}
