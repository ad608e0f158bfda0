import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium, type Page } from "@playwright/test";
import { launchOptions, setUpAdmin } from "@/tests/support/browser";
import { startServer } from "@/tests/support/server";
import { appendTo, claudeSession } from "@/tests/support/transcripts";
import { median, p95, type Result } from "./result";

const SIZES = { small: 1000, large: 50_000 };
const ITEMS_A_TURN = 10;
const ROUNDS = 15;
const FRAMES = 240;

/** How many times the small session's time the large one may take. Those that read the whole archive grow with it. */
const MEASURES = {
  "first opening": 10,
  "opening again": 2,
  "jump by the map": 2,
  "frame while scrolling, p95": 2,
  "appended line to the page": 2,
  "find in the whole session": SIZES.large / SIZES.small,
};
type Times = Record<keyof typeof MEASURES, number>;

interface Staged {
  id: string;
  append(text: string): void;
}

function stage(folder: string, items: number): Staged {
  const session = claudeSession({ cwd: join(folder, String(items)) });
  const file = join(folder, `${items}.jsonl`);
  for (let turn = 0; turn < items / ITEMS_A_TURN; turn++) {
    const tokens = 20_000 + (turn % 200) * 700;
    const reply = `Step **${turn}** is done:\n\n- the \`parser\` passes\n\n\`\`\`ts\nexport const step = ${turn};\n\`\`\``;
    const commands = [0, 1, 2].map((n) =>
      session.command(`npm test -- part${n}`, {
        output: `case ${turn} passed\n`.repeat(40),
        failed: (turn + n) % 97 === 0,
        tokens,
      }),
    );
    appendTo(
      file,
      session.prompt(`Take step ${turn}`),
      ...commands,
      session.edit(`/src/${turn}.ts`),
      session.reply(reply, tokens),
    );
    if (turn % 200 === 199) appendTo(file, session.compaction(160_000));
  }
  return { id: session.sessionId, append: (text) => appendTo(file, session.reply(text, 30_000)) };
}

async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

async function usually(work: (round: number) => Promise<unknown>, rounds: number = ROUNDS): Promise<number> {
  const times: number[] = [];
  for (let round = 0; round < rounds; round++) times.push(await timed(() => work(round)));
  return median(times);
}

/** Until this is on the page, and no row waits for its text. */
function drawn(page: Page, selector: string, text: string): Promise<unknown> {
  return page.waitForFunction(
    ([selector, text]) => {
      const box = document.querySelector("[aria-label=Transcript]");
      return (
        !box?.querySelector("[aria-busy]") &&
        [...(box?.querySelectorAll(selector) ?? [])].some((row) => row.textContent.includes(text))
      );
    },
    [selector, text] as const,
  );
}

function scrollFrames(page: Page): Promise<number[]> {
  return page.evaluate(async (frames) => {
    const times: number[] = [];
    for (let last = await new Promise<number>(requestAnimationFrame); times.length < frames; ) {
      document.querySelector("[aria-label=Transcript]")?.scrollBy(0, -60);
      const now = await new Promise<number>(requestAnimationFrame);
      times.push(now - last);
      last = now;
    }
    return times;
  }, FRAMES);
}

async function measure(page: Page, url: string, { id, append }: Staged): Promise<Times> {
  const open = (): Promise<unknown> =>
    page.goto(`${url}/archive/${id}?at=0`).then(() => drawn(page, "article", "Take step 0"));
  const first = await timed(open);
  const again = await usually(open, 5);
  const map = await page.getByRole("slider").boundingBox();
  if (!map) throw new Error("The page has no map.");
  const jump = await usually(async (round) => {
    const before = page.url();
    await page.mouse.click(map.x + (map.width * (((round * 7) % ROUNDS) + 0.5)) / ROUNDS, map.y + 10);
    await page.waitForFunction((old) => location.href !== old, before);
    await drawn(page, "[aria-current]", "");
  });
  await page.keyboard.press("Shift+G");
  const frame = p95(await scrollFrames(page));
  await page.keyboard.press("Shift+G");
  const follow = await usually((round) => {
    append(`Appended ${round}.`);
    return drawn(page, "article", `Appended ${round}.`);
  });
  const find = await usually(
    (round) => page.request.get(`${url}/api/v1/sessions/${id}/find?q=step+${round}`),
    5,
  );
  return {
    "first opening": first,
    "opening again": again,
    "jump by the map": jump,
    "frame while scrolling, p95": frame,
    "appended line to the page": follow,
    "find in the whole session": find,
  };
}

export async function benchViewer(): Promise<Result[]> {
  const home = realpathSync(mkdtempSync(join(tmpdir(), "watchbill-bench-")));
  const folder = join(home, "transcripts");
  const [warmUp, small, large] = [stage(folder, 100), stage(folder, SIZES.small), stage(folder, SIZES.large)];
  const importer = await startServer({ home });
  await importer.cli(["import", folder]);
  await importer.stop();
  const server = await startServer({ home, args: ["--watch", folder] });
  const browser = await chromium.launch(launchOptions());
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await setUpAdmin(page, server);
    await page.goto(`${server.url}/archive/${warmUp.id}`);
    await drawn(page, ".hljs-keyword", "export");
    const baseline = await measure(page, server.url, small);
    const times = await measure(page, server.url, large);
    return Object.entries(MEASURES).map(([name, most]) => {
      const [took, base] = [times[name as keyof Times], baseline[name as keyof Times]];
      return {
        name: `50,000 items: ${name}`,
        measured: `${took.toFixed(0)} ms; ${(took / base).toFixed(1)}x a session of 1,000 (${base.toFixed(0)} ms)`,
        target: `at most ${most}x`,
        met: took <= base * most,
      };
    });
  } finally {
    await browser.close();
    await server.stop();
    rmSync(home, { recursive: true, force: true });
  }
}
