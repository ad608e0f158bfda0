import { expect, onTestFinished, test } from "vitest";
import { getCatchUp } from "@/lib/catch-up/get";
import { followLeftLanes } from "@/lib/catch-up/merges";
import { noteLook } from "@/lib/catch-up/visit";
import { getSessionHealth } from "@/lib/sessions/health";
import { getTrends } from "@/lib/trends/get";
import { startGithub } from "../../support/github";
import { MINUTE, openLaneTeam } from "../../support/lane-team";
import { allItems } from "../../support/record";
import { openTestStore } from "../../support/store";

test("every kind of event is on its seat's row and leads to its thing, and a viewer gets no text", async () => {
  const pulls = [
    {
      number: 7,
      title: "Retry uploads",
      branch: "retry",
      state: "merged" as const,
      closedAt: "2026-12-25T06:20:00Z",
    },
  ];
  const github = await startGithub({ repos: { "acme/grid": { pulls } } });
  onTestFinished(github.close);
  const { agent, admin, system, asRole, clock } = await openLaneTeam({
    ...github.env,
    GITHUB_TOKEN: github.token,
  });
  const ada = await agent("ada", "Work on #7");
  await agent("bob", "Tidy up");
  const { session } = ada;

  clock.advance(16 * MINUTE);
  const failures = [1, 2, 3].map(() => session.command("make xyzzy", { failed: true, tokens: 160_000 }));
  await ada.write(session.prompt("Now work on #8"), ...failures);
  clock.advance(MINUTE);
  await ada.write(
    session.compaction(160_000),
    session.command("cat xyzzy.log", { output: "x".repeat(8000), tokens: 30_000 }),
  );
  await ada.recover();
  await admin("POST", "/messages", { to: "@bob", subject: "xyzzy", body: "Hello" });
  await admin("POST", "/seats/bob/actions", { kind: "refresh" });
  clock.advance(10 * MINUTE);
  await followLeftLanes(system);

  const read = await getCatchUp(asRole("reader"), {});
  const [first, second] = read.seats;
  expect(read.summary.map(({ text }) => text)).toEqual([
    "ada turned red.",
    "1 recovery was degraded, on ada.",
    "1 pull request was merged: acme/grid#7.",
    "1 compaction, degraded.",
    "2 seats worked, and 1 message was sent.",
  ]);
  expect(first!.spans.map(({ level }) => level)).toEqual(["green", "orange"]);
  expect(first!.marks.map(({ kind }) => kind)).toEqual(["level", "level", "compaction", "recovery", "merge"]);
  expect(second!.marks).toMatchObject([
    { kind: "mail", direction: "received", subject: "xyzzy" },
    { kind: "action", action: "refresh", state: "queued" },
  ]);

  const [, id, item] = /^\/archive\/(.+)\/compactions\/(\d+)$/.exec(first!.marks[2]!.url)!;
  const items = await allItems(system, id!);
  const { filling } = await getSessionHealth(system, { id: id! });
  expect([items[Number(item)]?.kind, items[filling!.results[0]!.item!]?.kind]).toEqual([
    "compaction",
    "tool-result",
  ]);

  const viewed = await getCatchUp(asRole("viewer"), {});
  expect(viewed.summary).toEqual(read.summary);
  expect(JSON.stringify(viewed)).not.toMatch(/xyzzy|\/archive|\/mail/);
  expect((await getCatchUp(system, { seat: "bob" })).seats).toEqual([second]);
  const before = await getCatchUp(system, {
    since: "2026-12-25T05:00:00Z",
    until: "2026-12-25T06:10:00Z",
    project: "acme/grid",
  });
  expect(before.seats.flatMap(({ marks }) => marks)).toEqual([]);

  const { total, recoveries } = await getTrends(asRole("viewer"), {});
  expect(total.compactions).toEqual({ recovered: 0, degraded: 1, unbriefed: 0 });
  expect([recoveries.total, recoveries.checks[0]]).toEqual([1, { key: "live-state", failed: 1, skipped: 0 }]);
});

test("the last look is each person's own, and outlasts a reload", async () => {
  const { as, clock } = await openTestStore();
  const [ada, bob] = ["ada", "bob"].map((name) => as({ kind: "person", id: name, name, role: "viewer" }));
  const start = async (ctx = ada!) =>
    getCatchUp(ctx, {}).then(({ start, since }) => `${start} ${since.slice(5, 16)}`);

  await noteLook(ada!, {});
  expect(await start()).toBe("first-look 12-24T06:00");
  clock.advance(120 * MINUTE);
  for (const _ of [1, 2, 3]) {
    expect(await start()).toBe("last-look 12-25T06:00");
    await noteLook(ada!, {});
    clock.advance(20 * MINUTE);
  }
  expect(await start(bob)).toBe("first-look 12-24T09:00");
  await noteLook(ada!, { seenUntil: "2030-01-01T00:00:00Z" });
  expect(await start()).toBe("last-look 12-25T09:00");
  clock.set("2027-03-01T00:00:00Z");
  expect(await start()).toBe("long-absence 01-29T00:00");

  await expect(getCatchUp(ada!, { since: "2026-01-01T00:00:00Z" })).rejects.toThrow("at most 31 days");
  await expect(getCatchUp(ada!, { since: "2028-01-01T00:00:00Z" })).rejects.toThrow("not in the future");
});
