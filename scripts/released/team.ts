import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { startModelEndpoint } from "@/tests/support/model-endpoint";
import { dayAt, edge, identity, memoryRow, message, summaryRow, writeBackup } from "@/tests/support/neo";
import { startWebhookListener } from "@/tests/support/webhook-listener";
import type { Rest } from "./product";

export const PERSON = { name: "ines", password: "a made-up password for a made-up team" };
/** Each keeps its latest session. Between them they have every harness, a compaction, a collision and a GitHub post. */
const KEEPERS = ["tern", "petrel", "eider", "puffin", "auk"];

async function until(condition: () => Promise<unknown>): Promise<void> {
  for (let tries = 0; !(await condition()); tries++) {
    if (tries === 600) throw new Error(`Gave up waiting for ${condition}`);
    await sleep(250);
  }
}

/** A folder to watch, with a Neo backup and a file that is no transcript. */
export function fillFolder(folder: string): string {
  // Older than the team's own mail, which gives it a negative place in the order.
  const graph = [
    identity("neo"),
    identity("ada"),
    message("old", "@neo", "@ada", dayAt(1)),
    edge("old", "SENT_TO", "@ada"),
  ];
  const memory = [memoryRow("note", "neo", "A refund goes to the card.")];
  writeBackup(folder, 1, { graph, memory, summaries: [summaryRow("neo", "Settled how refunds are paid.")] });
  writeFileSync(join(folder, "fares.jsonl"), '{"route": "north", "fare": 12}\n');
  return folder;
}

/** Through the sign-in form's own routes. */
export async function guessWrongly(url: string): Promise<void> {
  const form = await fetch(`${url}/api/auth/csrf`);
  const cookie = form.headers
    .getSetCookie()
    .map((line) => line.split(";")[0])
    .join("; ");
  const body = new URLSearchParams({ ...(await form.json()), name: "maren", password: "not her password" });
  await fetch(`${url}/api/auth/callback/password`, {
    method: "POST",
    headers: { cookie, origin: url },
    body,
    redirect: "manual",
  });
}

/** Uses what the demo's story leaves untouched, so that those tables have rows too. */
export async function fillOtherTables(rest: Rest): Promise<void> {
  await rest("PUT", "/privacy/retention", { days: null });
  await rest("PUT", "/privacy/patterns", { patterns: ["SKERRY-\\d{6}"] });
  const { link } = await rest("POST", "/people", { name: PERSON.name, role: "admin" });
  await rest("POST", "/join", { token: link.path.split("token=")[1], password: PERSON.password });
  await rest("POST", "/messages", {
    to: "@gannet",
    subject: "Café opening hours",
    body: "The 渡轮 sails at nine ⛴.",
  });
  await rest("PATCH", "/seats/tern/policies", { yellow: "refresh", orange: "checkpoint", red: "checkpoint" });
  await rest("PATCH", "/seats/petrel/policies", { red: "checkpoint" });
  await rest("PATCH", "/seats/tern", { conversations: true });
  await rest("PATCH", "/seats/shearwater", { newName: "manx" });
  await rest("POST", "/seats", { name: "stray", harness: "codex" });
  await rest("POST", "/seats/stray/merge", { into: "dunlin" });
  await rest("POST", "/catch-up/looks", { seenUntil: new Date().toISOString() });
  if ((await rest("GET", "/openapi.json")).paths["/api/v1/machines/codes"])
    await rest("POST", "/machines/codes", {});

  const listener = await startWebhookListener();
  await rest("PATCH", "/alerts", { webhookUrl: `${listener.url}/alerts` });
  await rest("POST", "/alerts/test", {});
  await until(async () => listener.received.length > 0);
  await until(async () => (await rest("GET", "/seats/tern/recoveries")).recoveries.length > 0);
  await until(async () => (await rest("GET", "/seats/petrel/actions")).actions.length > 0);
  listener.close();
}

/** Purges most of the week, which would make the set several megabytes, and embeds what is left. */
export async function trim(rest: Rest): Promise<void> {
  await rest("PATCH", "/wake", { paused: true });
  const kept = new Set<string>();
  for (const name of KEEPERS) kept.add((await rest("GET", `/seats/${name}`)).sessionId);
  const { sessions } = await rest("GET", "/sessions?limit=100");
  for (const { id } of sessions) {
    if (!kept.has(id)) await rest("POST", "/privacy/purge", { session: id, confirm: true });
  }
  // A purge also takes the briefs that quote what it removes.
  await rest("POST", "/seats/tern/actions", { kind: "recover" });
  await rest("POST", "/seats/puffin/actions", { kind: "refresh" }, { "idempotency-key": "released" });
  const endpoint = Object.assign(await startModelEndpoint(), { dimensions: 16 });
  await rest("PUT", "/models/embeddings", { url: endpoint.url, model: "stand-in" });
  await until(async () => (await rest("GET", "/models")).retrievalMode === "hybrid");
  await rest("DELETE", "/models/embeddings");
  endpoint.close();
  await until(async () => !(await rest("GET", "/search?q=refund")).incomplete);
}
