import { createServer, type IncomingMessage } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { listen } from "../ports";
import { type FailMode, failureReply } from "./failures";
import { answerGraphql, loadSchema } from "./graphql";
import { pointsOf } from "./points";
import { answerRest, type Reply } from "./rest";
import { hashOf, TOKEN, type View, type World } from "./world";
import { answerRestWrite } from "./writes";

export type { FailMode } from "./failures";
export type { World, WorldCheck, WorldIssue, WorldProject, WorldPull, WorldRepo } from "./world";
export { TOKEN };

export interface GithubRequest {
  method: string;
  path: string;
  token: string | null;
  /** The GraphQL document, if it was one. */
  query: string | null;
  /** A mutation, or a REST request other than GET. */
  writes: boolean;
  /** What the GraphQL document costs of the hourly limit. */
  points(): number;
  /** Null while unanswered. */
  status: number | null;
}

export interface Github {
  url: string;
  graphqlUrl: string;
  /** Points Watchbill here. Add `GITHUB_TOKEN: github.token` to read as a user. */
  env: { GITHUB_API_URL: string; GITHUB_GRAPHQL_URL: string };
  token: string;
  requests: GithubRequest[];
  world: World;
  /** What the rate limit headers say. Each request takes one from `remaining`. */
  limit: { remaining: number; resetAt: Date };
  /** How long each answer is held back. */
  delayMs: number;
  /** Fails in this way until it is called with null. */
  fail(mode: FailMode): void;
  /** The next writes fail, one in each of these ways. `lost` is carried out, and then the connection drops. */
  writeFaults: (FailMode | "lost")[];
  /** Awaited before each request is answered, so that a test can act at that moment. */
  onRequest?(request: GithubRequest): unknown;
  close(): Promise<void>;
}

interface Posted {
  query?: string;
  variables?: Record<string, unknown>;
  labels?: unknown;
}

/** A GitHub on loopback that executes queries against GitHub's published schema. */
export async function startGithub(world: World = { repos: {} }): Promise<Github> {
  loadSchema();
  let mode: FailMode = null;

  function denied(repo: string, number?: number): boolean {
    const names = mode && typeof mode === "object" && "deny" in mode ? [mode.deny].flat() : [];
    return names.some((name) => name.toLowerCase() === (number ? `${repo}#${number}` : repo).toLowerCase());
  }

  async function answer(request: IncomingMessage, seen: GithubRequest, posted: Posted, fault: FailMode) {
    const failure = failureReply(fault, seen.path, seen.query, github.limit.resetAt);
    if (failure) return failure;
    if (github.limit.remaining-- <= 0)
      return failureReply("rate-limited", seen.path, seen.query, github.limit.resetAt)!;
    if (!request.headers["user-agent"])
      return { status: 403, body: { message: "A User-Agent is required." } };
    const login = seen.token ? (github.world.tokens ?? { [TOKEN]: "octocat" })[seen.token] : null;
    if (login === undefined) return { status: 401, body: { message: "Bad credentials" } };
    const view: View = { world: github.world, login, denied };
    if (seen.query === null && seen.writes) return answerRestWrite(view, seen, posted.labels);
    if (seen.query === null) return answerRest(view, new URL(seen.path, github.url));
    if (!login) return { status: 401, body: { message: "This endpoint requires you to be authenticated." } };
    return { status: 200, body: await answerGraphql(view, seen.query, posted.variables) };
  }

  const server = createServer(async (request, response) => {
    const posted: Posted = JSON.parse((await text(request).catch(() => "")) || "{}");
    const seen: GithubRequest = {
      method: request.method!,
      path: request.url!,
      token: request.headers.authorization?.replace(/^(?:bearer|token) /i, "") ?? null,
      query: request.url === "/graphql" ? (posted.query ?? "") : null,
      writes:
        request.url === "/graphql" ? /^\s*mutation\b/.test(posted.query ?? "") : request.method !== "GET",
      points: () => (seen.query ? pointsOf(seen.query) : 0),
      status: null,
    };
    github.requests.push(seen);
    const fault = (seen.writes && github.writeFaults.shift()) || mode;
    if (fault === "slow") return;
    if (fault === "unreachable") return void request.socket.destroy();

    await sleep(github.delayMs);
    await github.onRequest?.(seen);
    const reply: Reply = await answer(request, seen, posted, fault === "lost" ? null : fault);
    if (fault === "lost") return void request.socket.destroy();
    const body = typeof reply.body === "string" ? reply.body : JSON.stringify(reply.body);
    const etag = `"${hashOf(body)}"`;
    seen.status = reply.status === 200 && request.headers["if-none-match"] === etag ? 304 : reply.status;
    response.writeHead(seen.status, {
      "content-type": "application/json",
      "x-ratelimit-remaining": String(Math.max(0, github.limit.remaining)),
      "x-ratelimit-reset": String(Math.floor(github.limit.resetAt.getTime() / 1000)),
      ...(seen.method === "GET" && { etag }),
      ...reply.headers,
    });
    response.end(seen.status === 304 ? undefined : body);
  });
  const url = await listen(server);

  const github: Github = {
    url,
    graphqlUrl: `${url}/graphql`,
    env: { GITHUB_API_URL: url, GITHUB_GRAPHQL_URL: `${url}/graphql` },
    token: TOKEN,
    requests: [],
    writeFaults: [],
    delayMs: 0,
    world,
    limit: { remaining: 5000, resetAt: new Date(Date.now() + 3_600_000) },
    fail(next) {
      mode = next;
    },
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
  return github;
}
