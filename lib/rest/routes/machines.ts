import { createCode } from "@/lib/machines/codes";
import { enrolMachine } from "@/lib/machines/enrol";
import { takeHeartbeat } from "@/lib/machines/heartbeat";
import { listMachines } from "@/lib/machines/list";
import { removeMachine } from "@/lib/machines/remove";
import { ADDRESS_HEADER } from "@/lib/server/request-facts";
import type { Route } from "../route";

export const MACHINE_ROUTES: readonly Route[] = [
  { method: "GET", path: "/machines", operation: listMachines },
  {
    method: "POST",
    path: "/machines",
    operation: enrolMachine,
    status: 201,
    headers: { [ADDRESS_HEADER]: "address" },
  },
  { method: "POST", path: "/machines/codes", operation: createCode, status: 201 },
  { method: "POST", path: "/machines/heartbeats", operation: takeHeartbeat },
  { method: "DELETE", path: "/machines/{name}", operation: removeMachine },
];
