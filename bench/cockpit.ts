import { chromium, type Page } from "@playwright/test";
import { launchOptions, setUpAdmin } from "@/tests/support/browser";
import { type Crowd, stageCrowd } from "@/tests/support/crowd";
import { watchFetches, watchRedraws } from "@/tests/support/roster-watch";
import { measureDrawing } from "./cockpit/drawing";
import { measureMemory } from "./cockpit/memory";
import { median, type Result } from "./result";

const SEATS = 200;

async function openTeam(page: Page, { server }: Crowd): Promise<void> {
  await page.goto(server.url);
  await page
    .locator("table[aria-label=Seats] tbody tr")
    .nth(SEATS - 1)
    .waitFor();
  await page.waitForTimeout(1500);
}

/** Medians, since the roster's refresh by the clock may fall into one of the rounds. */
async function measureOneChange(page: Page, { agents: [agent] }: Crowd): Promise<Result> {
  // A row that is far from the screen shows no figures.
  await page.locator("tbody").getByRole("link", { name: agent?.name, exact: true }).scrollIntoViewIfNeeded();
  await page.waitForTimeout(500);
  const fetched = watchFetches(page);
  const counts = { seats: [] as number[], rows: [] as number[] };
  for (const percent of [73, 74, 75, 76, 77]) {
    const redrawn = await watchRedraws(page);
    fetched.length = 0;
    agent?.fill(percent);
    await page.locator("tbody").getByText(`${percent}% of`).waitFor();
    await page.waitForTimeout(300);
    counts.seats.push(new Set(fetched.flat()).size);
    counts.rows.push((await redrawn()).length);
  }
  const [seats, rows] = [median(counts.seats), median(counts.rows)];
  return {
    name: "one seat's reply",
    measured: `${seats} of ${SEATS} seats fetched, ${rows} of ${SEATS} rows drawn again`,
    target: "1 and 1",
    met: seats === 1 && rows === 1,
  };
}

export async function benchCockpit(): Promise<Result[]> {
  const crowd = await stageCrowd(SEATS);
  const browser = await chromium.launch(launchOptions());
  try {
    const context = await browser.newContext({ viewport: { width: 1440, height: 900 } });
    const first = await context.newPage();
    await setUpAdmin(first, crowd.server);
    await first.close();
    const results = await measureDrawing(context, crowd);

    const watched = await context.newPage();
    await openTeam(watched, crowd);
    results.push(await measureOneChange(watched, crowd));
    await watched.close();

    const weighed = await context.newPage();
    await openTeam(weighed, crowd);
    return [...results, await measureMemory(weighed, crowd)];
  } finally {
    await browser.close();
    await crowd.stop();
  }
}
