import { fork } from "node:child_process";
import { once } from "node:events";
import type { BrowserContext, Page } from "@playwright/test";
import type { ClientsReport } from "./clients";
import type { Sighting } from "./delays";

// As text, since the bundler's helpers for named functions do not exist in the page.
const SHOWN = `[...document.querySelectorAll("table[aria-label=Seats] tbody tr")].flatMap((row) => {
  const percent = /(\\d+)% of/.exec(row.children[3]?.textContent ?? "");
  return percent ? [[row.querySelector("a").textContent, Number(percent[1])]] : [];
})`;
/** Notes each figure that a row shows for its context, once the frame that has it is painted. */
const WATCH_ROWS = `{
  window.sightings = [];
  const last = new Map();
  new MutationObserver(() => {
    const fresh = ${SHOWN}.filter(([seat, percent]) => last.get(seat) !== percent);
    for (const [seat, percent] of fresh) last.set(seat, percent);
    requestAnimationFrame(() => setTimeout(() => sightings.push(...fresh.map((shown) => [...shown, Date.now()]))));
  }).observe(document.querySelector("main"), { subtree: true, childList: true, characterData: true });
}`;

export interface Audience {
  cookie: string;
  /** The seats whose rows are drawn whole in the browser that measures. */
  drawn(): Promise<string[]>;
  painted(): Promise<Sighting[]>;
  /** Its count of requests starts again with each call. */
  fetched(): Promise<ClientsReport>;
  leave(): Promise<void>;
}

async function openTeam(context: BrowserContext, url: string, seats: number): Promise<Page> {
  const page = await context.newPage();
  // Tabs of one browser share a stream, which separate people's cannot.
  await page.addInitScript(`{
    const Channel = BroadcastChannel;
    window.BroadcastChannel = function (name) { return new Channel(name + Math.random()); };
  }`);
  await page.goto(url, { timeout: 120_000 });
  await page.getByRole("banner").getByText("Live", { exact: true }).waitFor({ timeout: 120_000 });
  await page
    .locator("table[aria-label=Seats] tbody tr")
    .nth(seats - 1)
    .waitFor();
  return page;
}

/** Opens Team in `real` pages of a context that is signed in, and attaches `simulated` clients beside them. */
export async function attachAudience(
  context: BrowserContext,
  url: string,
  { seats, real, simulated }: Record<"seats" | "real" | "simulated", number>,
): Promise<Audience> {
  const measuring = await openTeam(context, url, seats);
  const pages = [measuring];
  while (pages.length < real) pages.push(await openTeam(context, url, seats));
  await measuring.evaluate(WATCH_ROWS);

  const cookie = (await context.cookies(url)).map(({ name, value }) => `${name}=${value}`).join("; ");
  const clients = fork(new URL("clients.ts", import.meta.url), [url, cookie, String(simulated)]);
  const ended = once(clients, "exit");
  async function answer<Message>(): Promise<Message> {
    const [message] = await Promise.race([once(clients, "message"), ended.then(() => [])]);
    if (!message) throw new Error("The simulated clients have failed.");
    return message;
  }
  await answer();
  return {
    cookie,
    drawn: async () => (await measuring.evaluate<[string][]>(SHOWN)).map(([seat]) => seat),
    painted: () => measuring.evaluate<Sighting[]>("sightings"),
    fetched() {
      clients.send("report");
      return answer();
    },
    async leave() {
      clients.kill();
      await Promise.all([ended, ...pages.map((page) => page.close())]);
    },
  };
}
