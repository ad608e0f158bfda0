import type { IncomingMessage } from "node:http";
import { expect, test } from "vitest";
import { countRequest, requestMetrics } from "@/lib/operations/metrics/requests";
import { skipsNext } from "@/lib/server/api-lane";

test.each([
  ["/metrics", true, true],
  ["/metrics/?name=any", true, true],
  ["/metrics-of-mine", false, false],
  ["/api/v1/hooks/wait", true, true],
  ["/api/v1/seats", true, false],
  ["/api/auth/csrf", false, false],
])("%s skips Next: %s when built, %s in development", (url, built, dev) => {
  const request = { url } as IncomingMessage;
  expect([skipsNext(request, false), skipsNext(request, true)]).toEqual([built, dev]);
});

test("a collector's long poll is an open stream, and no slow answer", async () => {
  const end = countRequest("POST", "/api/v1/collector/wait");
  expect(await requestMetrics.metrics()).toContain('watchbill_open_streams{kind="collector"} 1\n');
  end(200, 25);
  const metrics = await requestMetrics.metrics();
  expect(metrics).toContain('watchbill_open_streams{kind="collector"} 0\n');
  expect(metrics).not.toContain("watchbill_http_request_duration_seconds_count");
});
