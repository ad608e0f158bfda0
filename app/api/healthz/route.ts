import { sharedRuntime } from "@/lib/core/shared-runtime";
import { respond, respondWithError } from "@/lib/rest/respond";
import { requireReady } from "@/lib/server/readiness";

export const dynamic = "force-dynamic";

export function GET(): Promise<Response> {
  return requireReady(sharedRuntime()).then(() => respond({ status: "ok" }), respondWithError);
}
