import { describe, expect, test } from "vitest";
import { type AttentionFacts, attentionOf } from "@/lib/seats/attention";
import { presenceOf, seatPresence } from "@/lib/seats/presence";

const NOW = new Date("2026-06-01T12:00:00Z");
const ago = (minutes: number) => new Date(NOW.getTime() - minutes * 60_000);
const session = (activity: string, minutes: number) => ({ activity, lastActivityAt: ago(minutes) });

describe("presence", () => {
  test.each([
    ["working", 14, "working"],
    ["working", 15, "stuck"],
    ["working", 239, "stuck"],
    ["working", 240, "offline"],
    ["replied", 0, "working"],
    ["replied", 20, "idle"],
    ["waiting", 100, "waiting"],
    ["idle", 100, "idle"],
    ["rate-limited", 30, "rate-limited"],
    ["ended", 0, "offline"],
    ["working", -5, "working"],
  ])("%s, last heard %i minutes ago, is %s", (activity, minutes, expected) => {
    expect(presenceOf(session(activity, minutes), NOW)).toBe(expected);
  });

  test("a seat shows the session that most needs a person", () => {
    expect(seatPresence([session("working", 1), session("waiting", 30), session("idle", 0)], null, NOW)).toBe(
      "waiting",
    );
  });

  test("a call over MCP is a sign of life, unless its session ended after it", () => {
    expect(seatPresence([], null, NOW)).toBe("never-connected");
    expect(seatPresence([], ago(5), NOW)).toBe("idle");
    expect(seatPresence([], ago(300), NOW)).toBe("offline");
    expect(seatPresence([session("ended", 1)], ago(5), NOW)).toBe("offline");
  });
});

describe("attention", () => {
  const of = (health: Partial<AttentionFacts["health"]>, more: Partial<AttentionFacts> = {}) =>
    attentionOf({
      presence: "working",
      name: "ada",
      unread: 0,
      health: {
        level: "green",
        reason: "why",
        past: false,
        tooLittleEvidence: false,
        recoveryArmed: false,
        ...health,
      },
      ...more,
    });

  test("ranks the concerns from red down to an offline seat", () => {
    const ranks = [
      of({ level: "red" }),
      of({ level: "orange" }),
      of({}, { presence: "waiting" }),
      of({}, { presence: "stuck" }),
      of(
        {},
        { recovery: { id: "r", at: "", unsettled: [], bySetUp: false, undelivered: false, asks: false } },
      ),
      of({ level: "yellow" }),
      of({}, { unread: 3 }),
      of({}),
      of({ level: "red" }, { presence: "offline" }),
    ].map(({ rank }) => rank);
    expect(ranks).toEqual([...new Set(ranks)].sort((a, b) => b - a));
  });

  test("an armed recovery, too little evidence and an offline seat raise nothing", () => {
    expect(of({ level: "orange", recoveryArmed: true }).reasons).toEqual([]);
    expect(of({ level: "yellow", tooLittleEvidence: true }).reasons).toEqual([]);
    expect(of({ level: "red" }, { presence: "offline", unread: 2 }).reasons).toEqual([]);
  });
});
