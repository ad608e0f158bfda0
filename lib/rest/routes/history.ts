import { getCatchUp } from "@/lib/catch-up/get";
import { noteLook } from "@/lib/catch-up/visit";
import { getTrends } from "@/lib/trends/get";
import type { Route } from "../route";

export const HISTORY_ROUTES: readonly Route[] = [
  { method: "GET", path: "/trends", operation: getTrends },
  { method: "GET", path: "/catch-up", operation: getCatchUp },
  { method: "POST", path: "/catch-up/looks", operation: noteLook },
];
