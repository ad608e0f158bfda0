import { QueryClient, QueryObserver } from "@tanstack/react-query";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { createRefresher } from "@/components/data/refresher";
import type { Follows } from "@/components/data/use-api";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const settle = () => vi.advanceTimersByTimeAsync(5000);
const of = (seatId: string | null) => ({ topic: "seat" as const, seatId });

async function page(hidden: boolean, ...queries: Partial<Follows>[]) {
  const client = new QueryClient();
  const fetches = queries.map(() => -1);
  for (const [index, follows] of queries.entries()) {
    const queryFn = async () => ++fetches[index]!;
    new QueryObserver(client, {
      queryKey: [index],
      queryFn,
      meta: { topics: ["seat"], ...follows },
    }).subscribe(() => {});
  }
  await settle();
  return { fetches, refresh: createRefresher(client, () => hidden) };
}

test("a hidden tab fetches only what asks to be kept current there", async () => {
  const { fetches, refresh } = await page(true, {}, { inBackground: true });
  refresh([of("a")]);
  await settle();
  expect(fetches).toEqual([0, 1]);
});

test("named seats are patched, those that change meanwhile together, and anything else fetches the whole", async () => {
  const patch = vi.fn(async (_ids: string[]) => true);
  const { fetches, refresh } = await page(false, { patch });
  for (const seat of ["a", "b", "c", "b"]) refresh([of(seat)]);
  await settle();
  expect([patch.mock.calls, fetches]).toEqual([[[["a"]], [["b", "c"]]], [0]]);

  refresh([of("a"), of(null)]);
  await settle();
  patch.mockRejectedValue(new Error("down"));
  refresh([of("a")]);
  await settle();
  expect([patch.mock.calls.length, fetches]).toEqual([3, [2]]);
});

test("while many seats change, a query that cannot be patched rests longer, but not past a change that names none", async () => {
  const patch = vi.fn(async () => true);
  const { fetches, refresh } = await page(false, {}, { patch });
  const crowd = Array.from({ length: 100 }, (_, index) => of(`seat-${index}`));
  for (let round = 0; round < 8; round++) {
    refresh(crowd);
    await vi.advanceTimersByTimeAsync(250);
  }
  expect([fetches[0], patch.mock.calls.length]).toEqual([1, 8]);
  refresh([of(null)]);
  await vi.advanceTimersByTimeAsync(200);
  expect(fetches[0]).toBe(2);
});
