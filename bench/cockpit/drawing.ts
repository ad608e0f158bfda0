import type { BrowserContext } from "@playwright/test";
import type { Crowd } from "@/tests/support/crowd";
import { median, type Result } from "../result";

const ROUNDS = 5;
const TARGET_MS = 1000;
const TARGET_BYTES = 250_000;

interface Opening {
  /** From the start of the navigation to the frame after which so many rows were on the page. */
  firstMs: number;
  allMs: number;
  scriptBytes: number;
  plainScriptBytes: number;
  /** The baseline: the page's own fetch of the roster. */
  fetchMs: number;
}

// As text, since the bundler's helpers for named functions do not exist in the page.
const stopwatch = (seats: number): string => `
  window.drawn = {};
  new MutationObserver(() => {
    const rows = document.querySelectorAll("table[aria-label=Seats] tbody tr").length;
    for (const [mark, least] of [["firstMs", 1], ["allMs", ${seats}]]) {
      if (rows < least || mark in drawn) continue;
      drawn[mark] = 0;
      requestAnimationFrame(() => setTimeout(() => { drawn[mark] = performance.now(); }));
    }
  }).observe(document, { childList: true, subtree: true });`;

async function openCold(context: BrowserContext, { server, agents }: Crowd): Promise<Opening> {
  const page = await context.newPage();
  await (await context.newCDPSession(page)).send("Network.clearBrowserCache");
  await page.addInitScript(stopwatch(agents.length));
  await page.goto(server.url);
  await page.waitForFunction(() => Reflect.get(window, "drawn").allMs > 0, null, { polling: 250 });
  const opening = await page.evaluate(async () => {
    const drawn: { firstMs: number; allMs: number } = Reflect.get(window, "drawn");
    const scripts = (performance.getEntriesByType("resource") as PerformanceResourceTiming[]).filter(
      ({ name, startTime }) => new URL(name).pathname.endsWith(".js") && startTime < drawn.allMs,
    );
    await new Promise((resolve) => setTimeout(resolve, 500));
    const start = performance.now();
    await (await fetch("/api/v1/seats?limit=500")).json();
    return {
      ...drawn,
      scriptBytes: scripts.reduce((sum, script) => sum + script.encodedBodySize, 0),
      plainScriptBytes: scripts.reduce((sum, script) => sum + script.decodedBodySize, 0),
      fetchMs: performance.now() - start,
    };
  });
  await page.close();
  return opening;
}

export async function measureDrawing(context: BrowserContext, crowd: Crowd): Promise<Result[]> {
  // The server loads the page's code at its first request.
  await openCold(context, crowd);
  const openings: Opening[] = [];
  while (openings.length < ROUNDS) openings.push(await openCold(context, crowd));
  const usual = (field: keyof Opening): number =>
    Math.round(median(openings.map((opening) => opening[field])));
  const [fetchMs, bytes] = [usual("fetchMs"), usual("scriptBytes")];
  return [
    ...Object.entries({ "the first screen": usual("firstMs"), "all rows": usual("allMs") }).map(
      ([part, ms]) => ({
        name: `Team with ${crowd.agents.length} seats, from an empty cache: ${part}`,
        measured: `${ms} ms, ${(ms / fetchMs).toFixed(1)}x a fetch of the roster (${fetchMs} ms)`,
        target: `under ${TARGET_MS} ms`,
        met: ms < TARGET_MS,
      }),
    ),
    {
      name: "JavaScript fetched until then",
      measured: `${Math.round(bytes / 1000)} KB as the server sent it, ${Math.round(usual("plainScriptBytes") / 1000)} KB unpacked`,
      target: `under ${TARGET_BYTES / 1000} KB`,
      met: bytes > 0 && bytes < TARGET_BYTES,
    },
  ];
}
