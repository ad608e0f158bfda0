import { getTranscript } from "@/lib/transcripts/page";
import type { Route } from "../route";

export const TRANSCRIPT_ROUTES: readonly Route[] = [
  { method: "GET", path: "/sessions/{id}/transcript", operation: getTranscript },
];
