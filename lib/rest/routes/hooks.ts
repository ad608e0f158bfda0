import { reportHook } from "@/lib/hooks/report";
import { confirmTelling } from "@/lib/hooks/telling";
import { ingestBatch, readProgress } from "@/lib/ingest/ingest";
import { MAX_LINE_BYTES } from "@/lib/transcripts/lines";
import type { Route } from "../route";

export const HOOK_ROUTES: readonly Route[] = [
  { method: "POST", path: "/hooks", operation: reportHook },
  { method: "POST", path: "/hooks/receipts", operation: confirmTelling },
  // Room for the longest line, with every character of it escaped.
  { method: "POST", path: "/batches", operation: ingestBatch, maxBodyBytes: 2.25 * MAX_LINE_BYTES },
  { method: "GET", path: "/batches/progress", operation: readProgress },
];
