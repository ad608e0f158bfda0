/** One seat's id, or several, as a query takes them. */
export type SeatFilter = string | { in: string[] };
