import { addSeat } from "@/lib/seats/add";
import { archiveSeats } from "@/lib/seats/archive";
import { listDirectory } from "@/lib/seats/directory";
import { reportInstallation } from "@/lib/seats/installations";
import { mergeSeat } from "@/lib/seats/merge/merge";
import { getSeat, listSeats } from "@/lib/seats/roster";
import { getThresholds, setThresholds } from "@/lib/seats/team-thresholds";
import { updateSeat } from "@/lib/seats/update";
import { getSessionHealth } from "@/lib/sessions/health";
import { getSession, listSessions } from "@/lib/sessions/list";
import { moveSession } from "@/lib/sessions/move";
import type { Route } from "../route";

export const SEAT_ROUTES: readonly Route[] = [
  { method: "GET", path: "/seats", operation: listSeats },
  { method: "POST", path: "/seats", operation: addSeat, status: 201 },
  { method: "GET", path: "/seats/{name}", operation: getSeat },
  { method: "PATCH", path: "/seats/{name}", operation: updateSeat },
  { method: "POST", path: "/seats/{name}/merge", operation: mergeSeat },
  { method: "GET", path: "/seat-directory", operation: listDirectory },
  { method: "PUT", path: "/seat-directory/archived", operation: archiveSeats },
  { method: "POST", path: "/installations", operation: reportInstallation },
  { method: "GET", path: "/sessions", operation: listSessions },
  { method: "GET", path: "/sessions/{id}", operation: getSession },
  { method: "PATCH", path: "/sessions/{id}", operation: moveSession },
  { method: "GET", path: "/sessions/{id}/health", operation: getSessionHealth },
  { method: "GET", path: "/thresholds", operation: getThresholds },
  { method: "PUT", path: "/thresholds", operation: setThresholds },
];
