import { LINK_OPERATIONS } from "@/lib/link/operations";
import type { Route } from "../route";

export const COLLECTOR_ROUTES: readonly Route[] = Object.entries(LINK_OPERATIONS).map(
  ([name, operation]) => ({
    method: "POST",
    path: `/collector/${name}`,
    operation,
  }),
);
