export interface SeatTab {
  path: string;
  label: string;
  /** A viewer finds nothing there but a refusal. */
  forReaders?: boolean;
}

export const SEAT_TABS: readonly SeatTab[] = [
  { path: "", label: "Health" },
  { path: "/ledgers", label: "Ledgers" },
  { path: "/mail", label: "Mail", forReaders: true },
  { path: "/memories", label: "Memories", forReaders: true },
  { path: "/loadmap", label: "Load map", forReaders: true },
  { path: "/sessions", label: "Sessions" },
  { path: "/actions", label: "Actions" },
  { path: "/wake", label: "Wake" },
];
