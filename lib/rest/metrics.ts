import { authenticate } from "@/lib/auth/authenticate";
import type { Runtime } from "@/lib/core/context";
import { METRICS_TYPE, scrapeMetrics } from "@/lib/operations/metrics/scrape";
import { respondWithError } from "./respond";

export async function answerMetrics(runtime: Runtime, request: Request): Promise<Response> {
  try {
    const text = await scrapeMetrics(
      { ...runtime, caller: await authenticate(runtime, request.headers) },
      {},
    );
    return new Response(text, { headers: { "content-type": METRICS_TYPE, "cache-control": "no-store" } });
  } catch (error) {
    return respondWithError(error);
  }
}
