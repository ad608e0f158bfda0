import { expect, it } from "vitest";
import { MAX_DELIVERY_BYTES } from "@/lib/github/webhook/receive";
import { createWebhookSecret, getWebhook, removeWebhookSecret } from "@/lib/github/webhook/secret";
import { refreshWork } from "@/lib/work/refresh";
import type { WorldIssue, WorldPull } from "@/tests/support/github";
import { delivery } from "@/tests/support/github/webhook";
import { restClient } from "@/tests/support/rest";
import { MINUTE, REPO } from "../github/setup";
import { withWork } from "./setup";

const repository = { full_name: "Acme/Shop" };

it("reads again what a signed event names, believes none of it, and refuses all else", async () => {
  const pull: WorldPull = { number: 20, closes: ["#1"], checks: [{ name: "e2e" }] };
  const issues: WorldIssue[] = [{ number: 1 }];
  const { seat, poll, lanes, next, runtime, system, store, github, clock } = await withWork({
    issues,
    pulls: [pull],
  });
  const post = ({ body, headers }: { body: string; headers: Record<string, string> }) =>
    restClient(runtime)("POST", "/github/webhook/events", body, headers);
  await seat("ada", "#1");
  await poll();
  expect((await post(delivery("", "ping", {}))).status).toBe(404);

  const { secret } = await createWebhookSecret(system, {});
  const kept = [
    await getWebhook(system, {}),
    await store.read.setting.findMany(),
    await store.read.auditEntry.findMany(),
  ];
  expect(JSON.stringify(kept)).not.toContain(secret);
  async function deliver(event: string, payload: object, form = false) {
    clock.advance(100);
    github.requests.length = 0;
    expect((await post(delivery(secret, event, payload, { form }))).status).toBe(200);
    await refreshWork(system);
  }

  await deliver("ping", { zen: "Keep it logically awesome.", repository });
  expect((await getWebhook(system, {})).lastDelivery).toMatchObject({ event: "ping", repo: REPO });
  await deliver("issues", { repository: { full_name: "other/repo" }, issue: { number: 1 } });
  expect(github.requests).toEqual([]);

  // As for a fork: the event names no pull request. It is also out of date, and then delivered again.
  pull.checks = [{ name: "e2e", conclusion: "failure" }];
  for (const form of [false, true]) {
    await deliver(
      "check_run",
      { repository, check_run: { name: "é + 100%", conclusion: "success", pull_requests: [] } },
      form,
    );
    expect((await lanes())["#1"]?.pulls[0]?.ci.state).toBe("failing");
    expect(github.requests).toHaveLength(1);
  }
  issues.push({ number: 2 });
  await deliver("issues", { action: "opened", repository, issue: { number: 2 } }, true);
  expect(await next()).toEqual([expect.stringMatching(/^#2 /)]);
  pull.state = "merged";
  Object.assign(issues[0]!, { state: "closed", closedBy: "#20" });
  await deliver("pull_request", { action: "closed", repository, pull_request: { number: 20 } });
  expect((await lanes())["#1"]).toMatchObject({ issue: { state: "closed" }, pulls: [{ state: "merged" }] });

  const good = delivery(secret, "issues", { repository, issue: { number: 2 } });
  const refused = [
    delivery("another", "issues", { repository }),
    { ...good, body: `${good.body} ` },
    { ...good, headers: { "x-github-event": "issues" } },
    { ...good, headers: { ...good.headers, "x-github-event": "<b>" } },
    delivery(secret, "issues", []),
    { ...good, body: "x".repeat(MAX_DELIVERY_BYTES + 1) },
  ];
  github.requests.length = 0;
  const statuses = [];
  for (const request of refused) statuses.push((await post(request)).status);
  expect(statuses).toEqual([401, 401, 400, 400, 400, 413]);
  await refreshWork(system);
  expect(github.requests).toEqual([]);
  expect((await getWebhook(system, {})).lastRefusal?.reason).toContain("does not match");
  clock.advance(MINUTE);
  await post(good);
  expect(await getWebhook(system, {})).toMatchObject({
    lastRefusal: null,
    lastDelivery: { event: "issues" },
  });

  await createWebhookSecret(system, {});
  expect((await post(good)).status).toBe(401);
  await removeWebhookSecret(system, {});
  expect((await post(good)).status).toBe(404);
});
