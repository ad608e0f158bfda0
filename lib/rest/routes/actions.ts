import { cancelAction } from "@/lib/actions/cancel";
import { getAction, listActions } from "@/lib/actions/list";
import { requestAction } from "@/lib/actions/request";
import { draftCheckpoint, listCheckpoints } from "@/lib/checkpoints/list";
import { getDelegationOptions } from "@/lib/delegation/options";
import type { Route } from "../route";

export const ACTION_ROUTES: readonly Route[] = [
  {
    method: "POST",
    path: "/seats/{name}/actions",
    operation: requestAction,
    status: 201,
    headers: { "Idempotency-Key": "idempotencyKey" },
  },
  { method: "GET", path: "/seats/{name}/actions", operation: listActions },
  { method: "GET", path: "/actions/{id}", operation: getAction },
  { method: "POST", path: "/actions/{id}/cancel", operation: cancelAction },
  { method: "GET", path: "/seats/{name}/checkpoints", operation: listCheckpoints },
  { method: "GET", path: "/seats/{name}/checkpoint-draft", operation: draftCheckpoint },
  { method: "GET", path: "/seats/{name}/delegation", operation: getDelegationOptions },
];
