import { createHmac } from "node:crypto";
import { expect, test } from "vitest";
import { getAction } from "@/lib/actions/list";
import { getSeatWake, updateSeatWake } from "@/lib/wake/seat";
import { webhookTaker } from "@/lib/wake/webhook";
import { sealOldAddresses } from "@/lib/wake/webhook-address";
import { insertSeat } from "../../support/rows";
import { serveHandler } from "../../support/serve-handler";
import { openWakeTeam } from "../../support/wake-team";

async function withWebhook() {
  const team = await openWakeTeam();
  await insertSeat(team.runtime, "bot");
  const calls: { path: string; body: string; signature: string | null }[] = [];
  const answer = { status: 204 };
  const { url } = await serveHandler(async (request) => {
    const signature = request.headers.get("x-watchbill-signature");
    calls.push({ path: new URL(request.url).pathname, body: await request.text(), signature });
    return new Response(null, { status: answer.status, headers: { location: "/elsewhere" } });
  });
  const { webhook } = await updateSeatWake(team.person, { name: "bot", webhookUrl: `${url}/hook/KEY` });
  return {
    team,
    url,
    calls,
    answer,
    secret: webhook!.secret!,
    post: () => team.serve(webhookTaker(team.system)),
  };
}

test("a webhook gets one signed call without the mail's text, and its secret is never shown again", async () => {
  const { team, calls, secret, post } = await withWebhook();
  await team.mail("@bot", "PRIVATE", { subject: "PRIVATE" });
  await team.ask("bot", "refresh");
  await post();
  await post();

  expect(calls).toHaveLength(1);
  const { body, signature } = calls[0]!;
  expect(signature).toBe(`sha256=${createHmac("sha256", secret).update(body).digest("hex")}`);
  expect(JSON.parse(body)).toMatchObject({
    seat: { name: "bot" },
    unread: 1,
    actions: [{ kind: "refresh" }],
  });
  expect(body).not.toContain("PRIVATE");
  expect(await team.wake("bot")).toMatchObject({ state: "armed", lastDelivery: { route: "webhook" } });

  const stored = [await team.store.read.seatWake.findMany(), await getSeatWake(team.person, { name: "bot" })];
  expect(JSON.stringify(stored)).not.toContain(secret);
  const shared = [
    await team.store.read.auditEntry.findMany(),
    await getSeatWake(team.asRole("operator"), { name: "bot" }),
  ];
  expect(JSON.stringify(shared)).not.toContain("KEY");
});

test("actions share a webhook's call, unless its agent does not come for them", async () => {
  const { team, calls, post } = await withWebhook();
  for (const kind of ["refresh", "recover"] as const) await team.ask("bot", kind);
  await post();
  await post();
  expect(calls).toHaveLength(1);
  team.clock.advance(30_000);
  await post();
  expect(calls).toHaveLength(2);
});

test("a redirect is not followed, and the test button shows why", async () => {
  const { team, calls, answer, post } = await withWebhook();
  answer.status = 307;
  const { id } = await team.ask("bot", "wake");
  await post();
  expect(calls.map(({ path }) => path)).toEqual(["/hook/KEY"]);
  expect(await getAction(team.person, { id })).toMatchObject({
    state: "failed",
    detail: expect.stringContaining("307"),
  });
});

test.each(["file:///etc/passwd", "example", "https://user:word@example.test/"])(
  "%s is refused as a webhook",
  async (webhookUrl) => {
    const team = await openWakeTeam();
    await insertSeat(team.runtime, "bot");
    await expect(updateSeatWake(team.person, { name: "bot", webhookUrl })).rejects.toThrow(/^webhookUrl: /);
  },
);

test("an address that an earlier version stored in the clear is sealed, and still called", async () => {
  const { team, calls, post, url } = await withWebhook();
  await team.store.write((tx) =>
    tx.seatWake.updateMany({ data: { webhookUrl: `${url}/OLDKEY`, sealedUrl: null } }),
  );
  expect((await getSeatWake(team.person, { name: "bot" })).webhook).toEqual({ url });
  await sealOldAddresses(team.system);
  expect(JSON.stringify(await team.store.read.seatWake.findMany())).not.toContain("OLDKEY");
  await team.ask("bot", "wake");
  await post();
  expect(calls).toMatchObject([{ path: "/OLDKEY" }]);
});

test("a route that the seat's harness lacks is refused", async () => {
  const { team } = await withWebhook();
  await expect(updateSeatWake(team.person, { name: "bot", route: "codex-queue" })).rejects.toThrow(
    "auto, off, rewake, tmux, webhook",
  );
  expect((await updateSeatWake(team.person, { name: "bot", route: "tmux" })).choice).toBe("tmux");
});
