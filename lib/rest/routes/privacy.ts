import { excludeFolder, includeFolder } from "@/lib/privacy/exclusions";
import { previewPurge, purge } from "@/lib/privacy/purge/operations";
import { previewRetention, setRetention } from "@/lib/privacy/retention";
import { getPrivacy, setPatterns, tryPatterns } from "@/lib/privacy/settings";
import type { Route } from "../route";

export const PRIVACY_ROUTES: readonly Route[] = [
  { method: "GET", path: "/privacy", operation: getPrivacy },
  { method: "PUT", path: "/privacy/patterns", operation: setPatterns },
  { method: "POST", path: "/privacy/patterns/try", operation: tryPatterns },
  { method: "POST", path: "/privacy/excluded", operation: excludeFolder },
  { method: "DELETE", path: "/privacy/excluded/{id}", operation: includeFolder },
  { method: "PUT", path: "/privacy/retention", operation: setRetention },
  { method: "GET", path: "/privacy/retention/preview", operation: previewRetention },
  { method: "POST", path: "/privacy/purge", operation: purge },
  // A body, so that a leaked string is in no address and no proxy's log.
  { method: "POST", path: "/privacy/purge/preview", operation: previewPurge },
];
