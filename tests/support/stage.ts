import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { SeatView } from "@/lib/seats/views";
import { startGithub } from "./github";
import { connectMcp } from "./mcp";
import { SCENE_GITHUB, SCENE_SEATS, writeScene } from "./scene";
import { startServer } from "./server";
import { startWebhookListener } from "./webhook-listener";

/** The built server on the scene's twelve agents, after they have mailed, recovered, delegated and been woken. */
export async function stageScene() {
  const home = realpathSync(mkdtempSync(join(tmpdir(), "watchbill-scene-")));
  const github = await startGithub(SCENE_GITHUB);
  const args = writeScene(home).flatMap((folder) => ["--watch", folder]);
  const server = await startServer({ home, args, env: { ...github.env, GITHUB_TOKEN: github.token } });
  const { token } = JSON.parse((await server.cli(["token", "create", "--role", "admin", "--json"])).stdout);

  async function rest(path: string, body?: object, method = body ? "POST" : "GET", bearer: string = token) {
    const request = {
      method,
      headers: { authorization: `Bearer ${bearer}` },
      body: JSON.stringify(body),
    };
    const response = await fetch(`${server.url}/api/v1${path}`, request);
    if (!response.ok) throw new Error(await response.text());
    return response.json();
  }
  async function as(seat: string, tool: string, input: Record<string, unknown> = {}) {
    const mcp = await connectMcp(server.url, (await rest("/tokens", { seat })).token);
    return mcp.call(tool, input).finally(mcp.close);
  }

  const settled = (seats: SeatView[]) =>
    seats.length === SCENE_SEATS &&
    seats.every(({ lane, presence }) => !lane || lane.readAt || presence === "offline");
  while (!settled((await rest("/seats")).seats)) await sleep(200);

  await as("uploads", "add_message", {
    to: "@me",
    subject: "Handover",
    body: "Shard 3 is red on #412. **Decision:** retry on 5xx only.\n\nNext: find why the retry times out.",
    taggedConcepts: ["sunset-protocol-handover"],
  });
  await as("perf", "recover_context");
  await as("date-filter", "recover_context");
  await as("date-filter", "ack_recovery");
  await as("reviewer", "add_message", {
    to: "@uploads",
    subject: "Changes needed on #412",
    body: "Please cap the back-off at 30 seconds. I will review again after that.",
    priority: "high",
  });
  await as("triage", "add_message", {
    to: "@uploads",
    subject: "Two more reports of lost uploads",
    body: "FYI: both are on slow networks.",
  });
  await as("reviewer", "add_message", {
    to: "@docs",
    subject: "#398 is approved",
    body: "Merge it when you like.",
  });
  await rest("/seats/uploads/actions", { kind: "recover" });
  await rest("/seats/csv-import/actions", {
    kind: "delegate",
    to: "triage",
    checkpoint: await rest("/seats/csv-import/checkpoint-draft"),
  });

  const webhook = await startWebhookListener();
  const ask = (seat: string, kind: string, sessionId?: string) =>
    rest(`/seats/${seat}/actions`, { kind, sessionId });
  const sessionOf = async (seat: string) => rest(`/sessions/${(await rest(`/seats/${seat}`)).sessionId}`);
  async function testWake(seat: string, sessionId?: string) {
    const { id } = await ask(seat, "wake", sessionId);
    while (!(await rest(`/actions/${id}`)).finishedAt) await sleep(50);
  }
  /** As its hook would report at a prompt. */
  async function reportRoutes(seat: string, routes: string[]) {
    const { host, harness } = await rest(`/seats/${seat}`);
    const report = { harness, sessionId: (await sessionOf(seat)).externalId, moment: "prompt", routes };
    await rest("/hooks", report, "POST", (await rest("/tokens", { host })).token);
  }

  // Wakes: columns and reviewer are armed, themes is pending, docs is suppressed, perf is failing, and the rest are off.
  await rest("/seats/docs/wake", { benched: true, webhookUrl: `${webhook.url}/docs` }, "PATCH");
  await rest("/seats/columns/wake", { webhookUrl: `${webhook.url}/columns` }, "PATCH");
  await rest("/seats/perf/wake", { webhookUrl: `${webhook.url}/broken` }, "PATCH");
  await reportRoutes("reviewer", ["codex-queue", "codex-control"]);
  await reportRoutes("themes", ["tmux"]);
  await ask("themes", "refresh");
  await testWake("columns");
  // Each names the session differently, or it would be taken for a double click.
  const perf = await sessionOf("perf");
  for (const named of [undefined, perf.id, perf.externalId]) await testWake("perf", named);
  await rest(`/actions/${(await ask("uploads", "compact")).id}/cancel`, {});
  await ask("focus-fix", "checkpoint");

  async function stop() {
    await server.stop();
    webhook.close();
    await github.close();
    rmSync(home, { recursive: true, force: true });
  }
  return { server, github, webhook, rest, as, stop };
}
