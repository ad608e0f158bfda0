import type { IncomingMessage } from "node:http";
import { json } from "node:stream/consumers";
import { z } from "zod";
import { type Answer, type LocalServer, serveLocally } from "../machine/local-server";
import { fullName, OWNER } from "../story/job";
import { answerGraphql } from "./answers";
import type { Site } from "./nodes";
import type { Item, World } from "./world";

const querySchema = z.object({
  query: z.string(),
  variables: z.record(z.string(), z.union([z.string(), z.number(), z.null()])).default({}),
});
const labelsSchema = z.object({ labels: z.array(z.string()) });

const BUDGET = 5000;
const HOUR_MS = 60 * 60_000;

const ITEM_PATH = new RegExp(`^(/repos)?/${OWNER}/(\\w+)/(?:issues|pull)/(\\d+)(/labels(?:/([^/]+))?)?$`);

/** What a link to an issue or a pull request opens. */
function asText({ repo, number, title, body, author, closedAt, pull, labels, remarks }: Item): string {
  const state = closedAt ? (pull ? "Merged" : "Closed") : "Open";
  return [
    "This is the demo's stand-in for GitHub.",
    `${fullName(repo)}#${number}: ${title}\n${[state, `opened by ${author}`, ...labels].join(" · ")}`,
    body,
    ...remarks.map((remark) => `--- ${remark.author}, ${remark.at.toUTCString()}\n${remark.body}`),
  ].join("\n\n");
}

async function answer(site: Site, request: IncomingMessage): Promise<Answer> {
  if (request.url === "/graphql") {
    const { query, variables } = querySchema.parse(await json(request));
    return { body: answerGraphql(site, query, variables) };
  }
  const [, api, repo = "", number, labels, removed] = ITEM_PATH.exec(request.url ?? "") ?? [];
  const item = site.world.find(repo, Number(number));
  if (item && !api) return { body: asText(item) };
  if (!item || !labels) return { status: 404, body: { message: "Not Found" } };
  const added = request.method === "POST" ? labelsSchema.parse(await json(request)).labels : [];
  item.labels = [...new Set([...item.labels, ...added])].filter((name) => name !== removed);
  return { body: item.labels.map((name) => ({ name })) };
}

/** Counts requests against an hourly budget, and says what is left as GitHub does. */
function meter(): () => Answer["headers"] {
  let [resetAt, remaining] = [0, 0];
  return () => {
    if (Date.now() >= resetAt) [resetAt, remaining] = [Date.now() + HOUR_MS, BUDGET];
    remaining = Math.max(0, remaining - 1);
    return { "x-ratelimit-remaining": remaining, "x-ratelimit-reset": Math.ceil(resetAt / 1000) };
  };
}

/** It takes any token, and reaches nothing beyond this machine. */
export function startGithub(world: World): Promise<LocalServer> {
  const startedAt = Date.now();
  const spend = meter();
  return serveLocally(async (request, url) => ({
    ...(await answer({ world, url, startedAt }, request)),
    headers: spend(),
  }));
}
