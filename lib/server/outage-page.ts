import type { ServerResponse } from "node:http";
import type { Runtime } from "@/lib/core/context";
import { requireReady } from "./readiness";

const RETRY_SECONDS = 3;
/** The pages' style sheet is served by Next, which is not asked during an outage. */
const STYLES = {
  body: "margin: 30vh auto 0; max-width: 24rem; padding: 0 1rem; text-align: center; font: 0.875rem/1.5 system-ui, sans-serif",
  heading: "margin: 0; font-size: 1.25rem; font-weight: 600",
};
const PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta name="color-scheme" content="light dark">
<meta http-equiv="refresh" content="${RETRY_SECONDS}">
<title>Database unavailable · Watchbill</title>
<body style="${STYLES.body}">
<h1 style="${STYLES.heading}">The database does not answer</h1>
<p>Watchbill is running, and this page will load by itself when the database is back.</p>
</body>
</html>`;

/** In place of a page, which would fail halfway with a 500. False if the database answers after all. */
export async function answerOutage(runtime: Runtime, response: ServerResponse): Promise<boolean> {
  try {
    await requireReady(runtime);
    return false;
  } catch {
    const headers = { "content-type": "text/html; charset=utf-8", "cache-control": "no-store" };
    response.writeHead(503, { ...headers, "retry-after": String(RETRY_SECONDS) }).end(PAGE);
    return true;
  }
}
