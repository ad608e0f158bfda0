import { reportHook } from "@/lib/hooks/report";
import { confirmTelling } from "@/lib/hooks/telling";
import { ingestBatch, readProgress } from "@/lib/ingest/ingest";
import { LIMITS } from "@/lib/limits/limits";
import type { Route } from "../route";

export const HOOK_ROUTES: readonly Route[] = [
  { method: "POST", path: "/hooks", operation: reportHook },
  { method: "POST", path: "/hooks/receipts", operation: confirmTelling },
  { method: "POST", path: "/batches", operation: ingestBatch, maxBodyBytes: LIMITS.bodyBytes.batch },
  { method: "GET", path: "/batches/progress", operation: readProgress },
];
