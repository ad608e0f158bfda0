import type { Page } from "@playwright/test";
import type { SeatList } from "@/lib/seats/views";

/** For each reply to a request for seats from now on, the names in it. */
export function watchFetches(page: Page) {
  const fetched: string[][] = [];
  page.on("response", async (response) => {
    if (new URL(response.url()).pathname !== "/api/v1/seats") return;
    const list: SeatList | null = await response.json().catch(() => null);
    if (list?.seats) fetched.push(list.seats.map(({ name }) => name));
  });
  return fetched;
}

/** Returns a function that names the rows which React has drawn again since: it gives each of them new props. */
export async function watchRedraws(page: Page) {
  // No function in the page has a name, since the benchmarks' bundler would add a helper that the page lacks.
  const rows = await page.evaluateHandle(() =>
    [...document.querySelectorAll("tbody tr")].map((row) => {
      const key = Object.keys(row).find((name) => name.startsWith("__reactProps"))!;
      return { row, key, props: Reflect.get(row, key) };
    }),
  );
  return () =>
    rows.evaluate((all) =>
      all
        .filter(({ row, key, props }) => !row.isConnected || Reflect.get(row, key) !== props)
        .map(({ row }) => row.querySelector("a")!.textContent),
    );
}
