import { getOperations } from "@/lib/operations/status";
import type { Route } from "../route";

export const OPERATIONS_ROUTES: readonly Route[] = [
  { method: "GET", path: "/operations", operation: getOperations },
];
