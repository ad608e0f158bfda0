import { getSeatWake, updateSeatWake } from "@/lib/wake/seat";
import { getTeamWake, updateTeamWake } from "@/lib/wake/team";
import { takeWake, waitForWake } from "@/lib/wake/waiter";
import type { Route } from "../route";

export const WAKE_REST_ROUTES: readonly Route[] = [
  { method: "GET", path: "/wake", operation: getTeamWake },
  { method: "PATCH", path: "/wake", operation: updateTeamWake },
  { method: "GET", path: "/seats/{name}/wake", operation: getSeatWake },
  { method: "PATCH", path: "/seats/{name}/wake", operation: updateSeatWake },
  { method: "POST", path: "/hooks/wait", operation: waitForWake },
  { method: "POST", path: "/hooks/wake", operation: takeWake },
];
