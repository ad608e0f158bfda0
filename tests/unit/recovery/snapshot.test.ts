import fc from "fast-check";
import { expect, test } from "vitest";
import type { Snapshot } from "@/lib/hooks/snapshot-model";
import { conclude } from "@/lib/recovery/conclude";
import { renderSnapshot } from "@/lib/recovery/text/snapshot";
import { at, evidence, handover, mail, NOW, pull, turn } from "./evidence";

const PATH = "/home/dev/my files/RECENT.md";
const OFFER = "We could cache the index, split the shard, or raise the limit.";

function snapshotOf(...texts: string[]): Snapshot {
  const messages = texts.map((text, n) => ({
    role: n % 2 ? ("assistant" as const) : ("user" as const),
    text,
  }));
  return { takenAt: NOW.toISOString(), path: PATH, messages };
}

function midTurn(filler: string): Snapshot {
  const snapshot = snapshotOf(...Array.from({ length: 9 }, () => filler), OFFER, "Do all three");
  for (let n = 0; n < 9; n++) snapshot.messages.push({ role: "assistant", text: `Step ${n}. ${filler}` });
  return snapshot;
}

test.each(["word ", "語", "🙂"])(
  "200 messages and a 30 KB handover of %s leave the redirects and the newest exchange",
  (unit) => {
    const fill = (bytes: number) => unit.repeat(bytes / Buffer.byteLength(unit));
    const redirects = [
      mail("Stop work on #41 and keep the flag."),
      mail(`Switch to #52 today. ${fill(9000)}`),
    ];
    const unread = [...Array.from({ length: 198 }, () => mail(`Please look. ${fill(600)}`)), ...redirects];
    const written = handover(`PR #41 is waiting for review. ${fill(30_000)}`);
    const found = evidence({ unread, handover: written, snapshot: midTurn(unit.repeat(500 / unit.length)) }, [
      pull(41, { state: "merged" }),
    ]);
    const { brief, awaitsMessageId } = conclude(found, NOW, 10_000, "id");

    expect(Buffer.byteLength(brief)).toBeLessThanOrEqual(10_000);
    for (const part of [
      "keep the flag",
      "Switch to #52",
      "#41 was merged",
      OFFER,
      "Do all three",
      "Step 8.",
      PATH,
    ]) {
      expect([part, brief.split(part).length - 1]).toEqual([part, 1]);
    }
    expect(brief).toMatch(/- Unread mail: \d+ not shown.*\n(?:.*\n)*- Your last messages.*RECENT\.md/);
    expect(awaitsMessageId).toBe(written.id);
  },
);

test("the turns tell only what the snapshot lacks, such as the end of a clipped reply", () => {
  const turns = [
    turn("Do all three", "Caching the index now.", {
      noted: false,
      open: true,
      at: at("09:00"),
      files: ["index.ts"],
    }),
    turn("Why is it slow?", "One is to cache. Two is to split. Three is to raise the limit.", {
      noted: false,
    }),
  ];
  const snapshot = snapshotOf(
    "Why is it slow?",
    "One is to cache. Two is to split. Thr…",
    "Do all three",
    "Caching the index now.",
  );
  const { brief } = conclude(evidence({ turns, snapshot }), NOW, 10_000, "id");
  for (const part of [
    "Why is it slow",
    "One is to cache",
    "raise the limit",
    "Do all three",
    "Caching the",
    "index.ts",
  ]) {
    expect([part, brief.split(part).length - 1]).toEqual([part, 1]);
  }
});

test("alone, it keeps to any budget, and gives up older messages first", () => {
  const property = fc.property(
    fc.string({ unit: "binary", maxLength: 200, size: "max" }),
    fc.nat(6000),
    (filler, budget) => {
      const text = renderSnapshot(midTurn(filler), budget);
      expect(Buffer.byteLength(text)).toBeLessThanOrEqual(budget);
      if (budget > 600) expect(text).toMatch(/RECENT\.md.*raise the limit.*Do all three/s);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 100 });
});
