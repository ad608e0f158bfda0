import { mkdirSync, mkdtempSync, realpathSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium, type Page } from "@playwright/test";
import { launchOptions, setUpAdmin } from "@/tests/support/browser";
import { startServer } from "@/tests/support/server";
import { appendTo, claudeSession } from "@/tests/support/transcripts";
import { generateTranscript } from "./health/generate";
import { median, type Result } from "./result";

const APPENDS = 20;
const TARGET_MS = 1000;
const BACKLOG_BYTES = 300_000_000;

/** Appends a reply, and returns the text that then appears on the page. */
type Append = () => string;

/** The baseline: what the page would wait if it knew the very moment to fetch the roster. */
function timeFetch(page: Page): Promise<number> {
  return page.evaluate(async () => {
    const start = performance.now();
    await (await fetch("/api/v1/seats")).json();
    return performance.now() - start;
  });
}

async function measure(
  name: string,
  page: Page,
  append: Append,
  going: () => Promise<boolean> = async () => true,
): Promise<Result> {
  const delays: number[] = [];
  const fetches: number[] = [];
  while (delays.length < APPENDS && (await going())) {
    const start = performance.now();
    await page.waitForFunction(
      (text) => document.querySelector("main")?.textContent?.includes(text),
      append(),
    );
    delays.push(performance.now() - start);
    fetches.push(await timeFetch(page));
    // Uneven, so that appends fall at every phase of the server's timers.
    await sleep(250 + delays.length * 13);
  }
  const [usual, worst, baseline] = [median(delays), Math.max(...delays), median(fetches)];
  return {
    name: `appended line to the ${name}`,
    measured: `median ${usual.toFixed(0)} ms, worst of ${delays.length} ${worst.toFixed(0)} ms; ${(usual / baseline).toFixed(1)}x a fetch of the roster (${baseline.toFixed(0)} ms)`,
    target: `within ${TARGET_MS} ms`,
    met: delays.length > 0 && worst <= TARGET_MS,
  };
}

export async function benchLive(): Promise<Result[]> {
  const home = realpathSync(mkdtempSync(join(tmpdir(), "watchbill-bench-")));
  const folder = join(home, "transcripts");
  mkdirSync(folder);
  const session = claudeSession({ cwd: join(home, "live") });
  const file = appendTo(join(folder, "live.jsonl"), session.prompt("Count"), session.reply("Ready.", 10_000));
  generateTranscript(join(home, "backlog.jsonl"), "claude-code", BACKLOG_BYTES);

  let percent = 10;
  const grow = (): number => {
    percent += 1;
    appendTo(file, session.reply(`Reply ${percent}.`, percent * 1670));
    return percent;
  };
  const onRoster: Append = () => `${grow()}% of 167k`;

  const server = await startServer({ home, args: ["--watch", folder] });
  const browser = await chromium.launch(launchOptions());
  try {
    const page = await browser.newPage();
    const open = async (path: string): Promise<void> => {
      await page.goto(server.url + path);
      await page.getByRole("banner").getByText("Live", { exact: true }).waitFor();
    };
    const backlog = (): Promise<boolean> =>
      page.evaluate(async () => (await (await fetch("/api/v1/sources")).json()).backlog > 0);
    await setUpAdmin(page, server);
    await open(`/archive/${session.sessionId}`);
    await page.getByRole("button", { name: "Jump to the end" }).click();
    const results = [await measure("Transcript page", page, () => `Reply ${grow()}.`)];
    await open("/");
    results.push(await measure("Team page", page, onRoster));

    renameSync(join(home, "backlog.jsonl"), join(folder, "backlog.jsonl"));
    while (!(await backlog())) await sleep(50);
    return [...results, await measure("Team page, while 300 MB are being archived", page, onRoster, backlog)];
  } finally {
    await browser.close();
    await server.stop();
    rmSync(home, { recursive: true, force: true });
  }
}
