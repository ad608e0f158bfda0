import { getRecovery, listRecoveries } from "@/lib/recovery/list";
import type { Route } from "../route";

export const RECOVERY_ROUTES: readonly Route[] = [
  { method: "GET", path: "/seats/{name}/recoveries", operation: listRecoveries },
  { method: "GET", path: "/recoveries/{id}", operation: getRecovery },
];
