import type { Route } from "../route";

export const ROUTES: readonly Route[] = [
  // One list per domain.
];
