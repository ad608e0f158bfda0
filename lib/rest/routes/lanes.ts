import { listLanes } from "@/lib/lanes/list";
import { releaseSeatLane } from "@/lib/lanes/release";
import { getPolicies, setPolicies } from "@/lib/policies/settings";
import { getVerdict } from "@/lib/seats/verdict";
import type { Route } from "../route";

export const LANE_ROUTES: readonly Route[] = [
  { method: "GET", path: "/lanes", operation: listLanes },
  { method: "DELETE", path: "/seats/{name}/lane", operation: releaseSeatLane },
];

export const LOOP_ROUTES: readonly Route[] = [
  { method: "GET", path: "/verdict", operation: getVerdict },
  { method: "GET", path: "/seats/{name}/policies", operation: getPolicies },
  { method: "PATCH", path: "/seats/{name}/policies", operation: setPolicies },
];
