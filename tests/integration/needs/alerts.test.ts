import { expect, onTestFinished, test } from "vitest";
import { listDeliveries, testWebhook } from "@/lib/alerts/deliveries";
import { sendDueAlerts } from "@/lib/alerts/send";
import { getAlertSettings, updateAlertSettings } from "@/lib/alerts/settings";
import { backgroundSettled } from "@/lib/core/background";
import { openRuntime } from "@/lib/core/open-runtime";
import { listNeeds } from "@/lib/needs/list";
import { surveyNeeds } from "@/lib/needs/survey";
import { serveHandler } from "../../support/serve-handler";
import { openWatchedTeam } from "../../support/watched-team";

const SECOND = 1000;

test("two servers send one message for a burst, none for history, and retry a failure until it is taken", async () => {
  const { runtime, store, session, clock, system } = await openWatchedTeam();
  const second = { ...(await openRuntime(runtime.env)).runtime, now: runtime.now };
  onTestFinished(second.store.close);
  const received: { path: string; text: string }[] = [];
  let reply: ResponseInit = { status: 200 };
  const { url } = await serveHandler(async (request) => {
    received.push({ path: new URL(request.url).pathname, text: (await request.json()).text });
    return new Response("ok", reply);
  });
  /** Both servers do their rounds after that long. Two SQLite connections of one thread must take turns. */
  async function after(ms: number) {
    clock.advance(ms);
    for (const round of [surveyNeeds, sendDueAlerts]) {
      if (store.dialect === "postgres") await Promise.all([round(runtime), round(second)]);
      else for (const server of [runtime, second]) await round(server).then(backgroundSettled);
    }
    await backgroundSettled();
  }
  const deliveries = async () => (await listDeliveries(system, {})).deliveries;

  await expect(testWebhook(system, {})).rejects.toThrow("No webhook is set");
  await expect(updateAlertSettings(system, { webhookUrl: "ftp://example.test" })).rejects.toThrow("http://");
  await updateAlertSettings(system, { webhookUrl: `${url}/s3cret` });
  const kept = [
    await store.read.setting.findMany(),
    await store.read.auditEntry.findMany(),
    await getAlertSettings(system, {}),
  ];
  expect(JSON.stringify(kept)).not.toContain("s3cret");

  await session("old", { now: () => new Date(+runtime.now() - 3600 * SECOND) }).turn(
    "Work",
    "Done.",
    160_000,
  );
  await session("ada").turn("Work", "<!channel>", 160_000);
  await after(0);
  await session("bo").turn("Work", "Done.", 160_000);
  for (const _ of [1, 2, 3, 4, 5, 6]) await after(2 * SECOND);
  expect((await listNeeds(system, {})).needs).toHaveLength(3);
  expect(received).toEqual([
    {
      path: "/s3cret",
      text: expect.stringMatching(/^Watchbill: 2 seats need you\n• ada: Context is orange.*\n• bo: .*$/),
    },
  ]);

  reply = { status: 307, headers: { location: `${url}/elsewhere` } };
  await session("cy").turn("Work", "Done.", 160_000);
  for (const seconds of [0, 5, 15, 9]) await after(seconds * SECOND);
  expect(received.map(({ path }) => path)).toEqual(["/s3cret", "/s3cret"]);
  expect((await listNeeds(system, {})).webhookFault).toContain("a redirect, which is not followed");

  reply = { status: 429, headers: { "retry-after": "120" } };
  await session("di").turn("Work", "Done.", 160_000);
  for (const seconds of [1, 5, 110]) await after(seconds * SECOND);
  expect((await deliveries())[0]).toMatchObject({
    state: "queued",
    attempts: 2,
    fault: "The webhook answered 429.",
  });

  reply = { status: 200 };
  for (const seconds of [5, 600]) await after(seconds * SECOND);
  expect(received).toHaveLength(4);
  expect(await deliveries()).toMatchObject([
    { state: "sent", attempts: 3, alerts: [{ name: "cy" }, { name: "di" }] },
    { state: "sent" },
  ]);
  expect((await listNeeds(system, {})).webhookFault).toBeNull();

  reply = { status: 500 };
  expect(await testWebhook(system, {})).toMatchObject({ state: "failed", attempts: 1 });
  await updateAlertSettings(system, { kinds: { orange: false } });
  await session("eve").turn("Work", "Done.", 160_000);
  for (const seconds of [0, 5, 60]) await after(seconds * SECOND);
  expect(received).toHaveLength(5);
});
