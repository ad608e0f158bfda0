import { expect, it } from "vitest";
import { refreshLanes } from "@/lib/github/refresh";
import { refreshWork } from "@/lib/work/refresh";
import { withWork } from "./setup";

it.each([
  ["lanes", refreshLanes],
  ["open work", refreshWork],
])("the reader of %s rests exactly until its next read is due", async (_name, refresh) => {
  const { seat, poll, system, github, clock } = await withWork({ issues: [{ number: 1 }] });
  await seat("ada", "#1");
  await poll();
  clock.advance(10_000);
  const restMs = await refresh(system);
  expect(restMs).toBeGreaterThan(30_000);

  github.requests.length = 0;
  clock.advance(restMs - 1);
  await refresh(system);
  expect(github.requests).toEqual([]);
  // A look that has only just been taken is not repeated for a few seconds.
  clock.advance(await refresh(system));
  await refresh(system);
  expect(github.requests).toHaveLength(1);
});
