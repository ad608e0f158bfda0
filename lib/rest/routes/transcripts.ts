import { listSessionFilters } from "@/lib/sessions/filters";
import { findInTranscript } from "@/lib/transcripts/find";
import { getPicture, getWholeItem } from "@/lib/transcripts/item";
import { getOutline } from "@/lib/transcripts/outline/read";
import { getTranscript } from "@/lib/transcripts/page";
import type { Route } from "../route";

export const TRANSCRIPT_ROUTES: readonly Route[] = [
  { method: "GET", path: "/sessions/{id}/transcript", operation: getTranscript },
  { method: "GET", path: "/sessions/{id}/outline", operation: getOutline },
  { method: "GET", path: "/sessions/{id}/find", operation: findInTranscript },
  { method: "GET", path: "/sessions/{id}/item", operation: getWholeItem },
  { method: "GET", path: "/sessions/{id}/picture", operation: getPicture },
  { method: "GET", path: "/session-filters", operation: listSessionFilters },
];
