import fc from "fast-check";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { SILENCE_MS, type StreamEvent } from "@/components/data/change-stream";
import { type SharedStream, shareStream } from "@/components/data/shared-stream";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const CHANGE: StreamEvent = { kind: "changes", changes: [{ topic: "seat", seatId: "a" }] };

/** Tabs on a channel that takes `lagMs`, and a server that greets each stream. */
function browser(lagMs = 1) {
  const tabs = new Map<number, { stream: SharedStream; heard: string[] }>();
  const streams = new Map<number, (event: StreamEvent) => void>();
  function openTab(id: number) {
    const heard: string[] = [];
    const stream = shareStream(
      {
        id,
        post(message) {
          for (const other of tabs.keys())
            if (other !== id) setTimeout(() => tabs.get(other)?.stream.hear(message), lagMs);
        },
        open(onEvent) {
          streams.set(id, onEvent);
          setTimeout(() => streams.get(id) === onEvent && onEvent({ kind: "ready" }), 5);
          return () => streams.delete(id);
        },
      },
      ({ kind }) => heard.push(kind),
    );
    tabs.set(id, { stream, heard });
  }
  function closeTab(id: number) {
    tabs.get(id)?.stream.leave();
    tabs.delete(id);
  }
  function send(event: StreamEvent) {
    for (const onEvent of [...streams.values()]) onEvent(event);
    vi.advanceTimersByTime(lagMs);
  }
  return {
    tabs,
    streams,
    openTab,
    closeTab,
    send,
    last: () => [...tabs.values()].map(({ heard }) => heard.at(-1)),
  };
}

test("however tabs come and go and streams break, one stream is left and every tab hears it", () => {
  const step = fc.record({
    does: fc.constantFrom("open", "open", "close", "break"),
    tab: fc.nat(9),
    thenMs: fc.constantFrom(0, 1, 50, 101, 2500),
  });
  fc.assert(
    fc.property(fc.array(step, { maxLength: 25 }), fc.constantFrom(1, 40, 300), (steps, lagMs) => {
      const { tabs, streams, openTab, closeTab, send, last } = browser(lagMs);
      for (const { does, tab, thenMs } of steps) {
        if (does === "break") send({ kind: "lost" });
        else if (does === "close") closeTab(tab);
        else if (!tabs.has(tab)) openTab(tab);
        vi.advanceTimersByTime(thenMs);
      }
      for (let beat = 0; beat < 4; beat++) {
        vi.advanceTimersByTime(5000);
        send({ kind: "heartbeat" });
      }
      send(CHANGE);
      expect(streams.size).toBe(Math.min(1, tabs.size));
      expect(last()).toEqual([...tabs].map(() => "changes"));
      vi.clearAllTimers();
    }),
    { seed: 7, numRuns: 150 },
  );
});

test("tabs that open together open one stream, and all fetch afresh when it is lost or its holder dies", () => {
  const { tabs, streams, openTab, send, last } = browser();
  for (const id of [3, 1, 2]) openTab(id);
  vi.advanceTimersByTime(100);
  expect([...streams.keys()]).toEqual([1]);
  vi.advanceTimersByTime(10);
  send({ kind: "lost" });
  expect(last()).toEqual(["lost", "lost", "lost"]);
  vi.advanceTimersByTime(2200);
  expect(last()).toEqual(["ready", "ready", "ready"]);

  send(CHANGE);
  tabs.delete(1);
  streams.delete(1);
  vi.advanceTimersByTime(SILENCE_MS + 200);
  expect([[...streams.keys()], last()]).toEqual([[2], ["ready", "ready"]]);
});
