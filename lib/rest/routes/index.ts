import type { Route } from "../route";
import { ACCESS_ROUTES } from "./access";

export const ROUTES: readonly Route[] = [
  // One list per domain.
  ...ACCESS_ROUTES,
];
