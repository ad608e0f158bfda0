import { describe, expect, test } from "vitest";
import { openMessage } from "@/lib/mail/open";
import { ackRecovery } from "@/lib/recovery/acknowledge";
import { getRecovery, listRecoveries } from "@/lib/recovery/list";
import { prepareRecovery } from "@/lib/recovery/prepare";
import { recoverContext } from "@/lib/recovery/recover-context";
import { restClient } from "../../support/rest";
import { openTeam } from "./team";

describe("what a recovery marks read", () => {
  test("nothing when it is only prepared, and only whole bodies when it is delivered", async () => {
    const team = await openTeam();
    const short = await team.mail("Question", "Can you confirm the port?");
    const long = await team.mail("Log", `Please read this log.\n${"line of output\n".repeat(900)}`);

    const prepared = await prepareRecovery(team.asRole("operator"), {
      seatId: team.seat.id,
      sessionId: null,
    });
    expect(prepared).toMatchObject({ state: "prepared", deliveredAt: null, requestedBy: "operator-script" });
    expect(await team.isRead(short)).toBe(false);

    const { brief, section } = await team.recover();
    expect([await team.isRead(short), await team.isRead(long)]).toEqual([true, false]);
    expect(brief).toContain(long);
    expect(section("Left out")).toContain("Unread mail: 1 shortened");
  });

  test("an old redirect leads a flooded mailbox, and still stands once it was delivered", async () => {
    const team = await openTeam({ issues: [{ number: 41 }, { number: 52 }] });
    await team.remember("Work on #41", "Started on #41.");
    const redirect = await team.mail("Change of plan", "Stop work on #41 and take #52 instead.");
    for (let n = 0; n < 60; n++)
      await team.mail(`Request ${n}`, `Please check build ${n}. ${"Details. ".repeat(40)}`);

    const first = await team.recover();
    expect(Buffer.byteLength(first.brief)).toBeLessThanOrEqual(10_000);
    expect(first.section("Unread mail").split("\n")[1]).toContain(`redirect: ${redirect}`);
    expect(first.line("mailbox")).toMatch(`61 unread: 1 redirect (${redirect}), 60 actionable`);
    expect(first.section("Last turns")).toContain("Started on #41.");

    const second = await team.recover();
    expect(second.section("Redirects")).toContain("> Stop work on #41");
    expect(second.line("lane-state")).toContain(redirect);
  });
});

describe("a handover that does not fit", () => {
  const body = `${"計画は変わらない。".repeat(500)}\nThe last line.`;

  test("leaves the recovery degraded until the agent opens it", async () => {
    const team = await openTeam();
    const messageId = await team.handOver(body);
    const { id, confidence, line, section } = await team.recover();
    expect(confidence).toBe("degraded");
    expect(line("confidence")).toBe(`degraded (sunset-body failed: Open ${messageId} with get_message)`);
    expect(section("Next step")).toContain(messageId);
    expect(await team.isRead(messageId)).toBe(false);

    await openMessage(team.grace, { messageId });
    const settled = await getRecovery(team.grace, { id });
    expect(settled.confidence).toBe("recovered");
    expect(settled.ledger).toMatch(/opened in full.*- confidence: recovered\nlane-state: next-lane \(.+\)$/s);
  });

  test("arrives whole under a raised budget", async () => {
    const team = await openTeam();
    await team.handOver(body);
    const { confidence, brief } = await team.recover({ budget: 20_000 });
    expect(confidence).toBe("recovered");
    expect(brief).toContain("> The last line.");
    await expect(team.recover({ budget: 10 })).rejects.toMatchObject({ code: "invalid_input" });
  });
});

test("a queued recovery is run again when it is collected, and done when it is acknowledged", async () => {
  const team = await openTeam();
  const rest = restClient(team.runtime, await team.tokenFor({ kind: "script", role: "operator" }));
  const { body: action } = await rest("POST", "/seats/grace/actions", { kind: "recover" });
  const stateOfAction = async () => (await team.store.read.action.findFirstOrThrow()).state;
  await expect(ackRecovery(team.grace, { id: action.recoveryId })).rejects.toMatchObject({
    code: "conflict",
  });
  await team.mail("Later", "Please look at the flaky test.");

  const { id, brief } = await team.recover();
  expect(id).toBe(action.recoveryId);
  expect(brief).toContain("flaky test");
  expect(await stateOfAction()).toBe("delivered");

  await expect(ackRecovery(team.vega, { id })).rejects.toMatchObject({ code: "not_found" });
  await ackRecovery(team.grace, { id, verdict: "degraded", note: "The lane is unclear." });
  expect(await stateOfAction()).toBe("done");
  expect((await rest("GET", "/seats/grace/recoveries")).body.recoveries).toMatchObject([
    { id, state: "acknowledged", agentVerdict: "degraded", agentNote: "The lane is unclear." },
  ]);
});

test("only a seat recovers, and a viewer or another seat sees states without text", async () => {
  const team = await openTeam();
  await team.mail("Private subject", "Please keep this private.");
  const { id } = await team.recover();
  await ackRecovery(team.grace, { note: "A private note." });

  await expect(recoverContext(team.asRole("admin"), {})).rejects.toMatchObject({ code: "forbidden" });
  expect(JSON.stringify(await getRecovery(team.asRole("reader"), { id }))).toMatch(/private/i);
  for (const outsider of [team.asRole("viewer"), team.vega]) {
    const seen = await getRecovery(outsider, { id });
    expect(seen.checks[0]).toMatchObject({ key: "mailbox", status: "ok" });
    expect(JSON.stringify(seen)).not.toMatch(/private|MESSAGE:/i);
  }
});

test("recoveries are listed newest first, page by page", async () => {
  const team = await openTeam(null);
  const ids = [(await team.recover()).id, (await team.recover()).id, (await team.recover()).id];
  const first = await listRecoveries(team.grace, { name: "grace", limit: 2 });
  const second = await listRecoveries(team.grace, { name: "grace", limit: 2, cursor: first.nextCursor! });
  expect([...first.recoveries, ...second.recoveries].map(({ id }) => id)).toEqual(ids.reverse());
  expect(second.nextCursor).toBeNull();
});
