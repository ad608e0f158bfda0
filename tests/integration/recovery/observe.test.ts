import { expect, test } from "vitest";
import { getRecovery, listRecoveries } from "@/lib/recovery/list";
import { observeTranscript, type Seen } from "@/lib/recovery/observe";
import { restClient } from "../../support/rest";
import { openTeam } from "./team";

const OWN = `context-recovery:
- inbound: none
- handover: .agents/handover.md
- recency: the exporter, on branch export
- live-state: #41 open
- direction: VISION.md
- confidence: recovered`;

async function openSeat() {
  const team = await openTeam(null);
  const observe = (externalId: string, source: Seen["source"], text: string, at = team.runtime.now()) =>
    team.store.write((tx) =>
      observeTranscript(tx, team.system, { seatId: team.seat.id, externalId }, [{ at, source, text }]),
    );
  const states = async () =>
    (await listRecoveries(team.grace, { name: "grace" })).recoveries.map(({ state }) => state);
  return { ...team, observe, states };
}

test("only the whole brief, in its own session's transcript, confirms a delivery whose receipt was lost", async () => {
  const team = await openSeat();
  await team.startSession("s", "A task");
  const message = await team.mail("Question", "Can you confirm the port?");
  const { id, brief } = await team.inject("s");
  await team.observe("other", "hook", brief);
  await team.observe("s", "reply", brief);
  await team.observe("s", "hook", brief.slice(0, 300));
  expect(await team.states()).toEqual(["prepared"]);

  const confirmedAt = team.runtime.now().toISOString();
  await team.observe("s", "hook", `<system-reminder>\n${brief}\n</system-reminder>`);
  team.clock.advance(1000);
  await team.observe("s", "hook", brief);
  expect(await getRecovery(team.grace, { id })).toMatchObject({
    state: "delivered",
    occasion: "compaction",
    confirmedAt,
  });
  expect(await team.isRead(message)).toBe(true);
});

test.each(["reply", "memory", "message"])(
  "a ledger in a %s is the last ledger, as self-reported, once",
  async (place) => {
    const team = await openSeat();
    await team.recover();
    if (place === "memory") await team.remember("Recover", OWN);
    else if (place === "message") await team.send(team.grace, "@vega", "Back", `I am back.\n\n${OWN}`);
    else await team.observe("s", "reply", OWN);
    expect(await team.states()).toEqual(["self-reported", "delivered"]);
    await team.observe("s", "reply", `Again:\n\`\`\`\n${OWN}\n\`\`\``);
    expect(await team.states()).toHaveLength(2);

    const seen = async (role: "reader" | "viewer") =>
      (await restClient(team.runtime, await team.tokenFor({ kind: "script", role }))("GET", "/seats/grace"))
        .body.lastLedger;
    expect(await seen("reader")).toMatchObject({
      state: "self-reported",
      confidence: "recovered",
      text: OWN,
    });
    expect(await seen("viewer")).toMatchObject({ state: "self-reported", text: null });
  },
);

test("an echo of Watchbill's ledger is none, and an older ledger does not displace a newer", async () => {
  const team = await openSeat();
  await team.startSession("s", "A task");
  const { id, ledger } = await team.recover();
  await team.observe("s", "reply", ledger);
  await team.remember(
    "Recover",
    ledger.replace("0 unread", "nothing new").replaceAll(/^- ([\w-]+):/gm, "* **$1**:"),
  );
  expect(await team.states()).toEqual(["delivered"]);

  await team.observe("s", "reply", OWN, new Date("2026-01-01"));
  expect(await team.states()).toEqual(["delivered", "self-reported"]);
  expect((await team.store.read.seat.findUniqueOrThrow({ where: { id: team.seat.id } })).lastRecoveryId).toBe(
    id,
  );
});
