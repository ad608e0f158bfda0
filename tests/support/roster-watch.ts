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
  const redrawn = await page.evaluateHandle(() => {
    const propsOf = (row: Element) => Object.entries(row).find(([key]) => key.startsWith("__reactProps"))![1];
    const rows = [...document.querySelectorAll("tbody tr")].map((row) => ({ row, props: propsOf(row) }));
    return () =>
      rows
        .filter(({ row, props }) => !row.isConnected || propsOf(row) !== props)
        .map(({ row }) => row.querySelector("a")!.textContent);
  });
  return () => redrawn.evaluate((names) => names());
}
