import { examineCompaction, listCompactions } from "@/lib/compactions/examine";
import { exportSession } from "@/lib/export/session";
import type { Route } from "../route";

export const REVIEW_ROUTES: readonly Route[] = [
  { method: "GET", path: "/sessions/{id}/compactions", operation: listCompactions },
  { method: "GET", path: "/sessions/{id}/compactions/{index}", operation: examineCompaction },
  { method: "GET", path: "/sessions/{id}/export", operation: exportSession },
];
