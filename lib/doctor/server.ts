import { type Connection, locateServer } from "@/lib/client/connection";
import { isEnrolled, readCredentials } from "@/lib/client/credentials";
import { request } from "@/lib/client/request";
import { tlsFault } from "@/lib/client/unreachable";
import type { Records } from "@/lib/connect/records";
import { type Holder, MACHINE_TOKEN_FIX, tokenObjection } from "@/lib/connect/token";
import type { Env } from "@/lib/core/context";
import { isWatchbillError, messageOf } from "@/lib/core/errors";
import { plural } from "@/lib/core/text";
import type { GithubStatus } from "@/lib/github/views";
import { HOW_TO_ENROL } from "@/lib/machines/client/faults";
import { forward } from "@/lib/mcp/forward";
import { type Finding, failed, ok } from "./finding";

const ANSWER_MS = 5000;
const START =
  "Start it: `watchbill serve`, or `npm start` in Watchbill's folder. For another server, connect again with WATCHBILL_URL and WATCHBILL_TOKEN set.";

const REACH =
  "See that the server runs and that this machine can reach it. If it has moved, run `watchbill collect --server URL`.";

function unchecked(...checks: string[]): Finding[] {
  return checks.map((check) => ({
    check,
    state: "unknown",
    detail: "Not checked, for the failure above.",
    fix: null,
  }));
}

async function checkTools(server: Connection): Promise<Finding> {
  const { tools } = await forward(server, {}, { method: "tools/list" }, ANSWER_MS);
  return ok("MCP", `The server lists ${plural([tools].flat().length, "tool")}.`);
}

async function checkGithub(server: Connection): Promise<Finding> {
  const { source, login, host, fault } = await request<GithubStatus>(
    server,
    "GET",
    "/github/access",
    undefined,
    2 * ANSWER_MS,
  );
  if (fault) return failed("GitHub", fault.message, fault.remedy);
  if (source !== "none") return ok("GitHub", `${host} accepts the token${login ? ` of ${login}` : ""}.`);
  const detail = "There is no token, so only public repositories are read, at 60 requests an hour.";
  return { check: "GitHub", state: "warning", detail, fix: "Add one under Settings, GitHub." };
}

function checkToken(holder: Holder, harnesses: readonly string[]): Finding {
  const objection = harnesses.map((harness) => tokenObjection(holder, harness)).find(Boolean);
  return objection
    ? failed("token", objection, MACHINE_TOKEN_FIX)
    : ok("token", `Accepted, as the ${holder.kind} ${holder.name}.`);
}

/** `serve` writes its own credentials over those that `connect` kept for another server. */
function checkAddress(env: Env, server: Connection, { connections }: Records): Finding {
  const kept = readCredentials(env)?.url;
  const meant = connections.find((record) => record.server && record.server !== kept)?.server;
  if (!meant) return ok("server", `${server.url} answers.`);
  const fix =
    "Run `watchbill connect` again, with WATCHBILL_URL and WATCHBILL_TOKEN set if you mean that server.";
  return failed("server", `The hooks were connected to ${meant}, and its token is no longer kept.`, fix);
}

/** With the credential that the hooks use. `harnesses` are those that are connected. */
export async function checkServer(
  env: Env,
  records: Records,
  harnesses: readonly string[],
): Promise<Finding[]> {
  let server: Connection | undefined;
  let holder: Holder;
  try {
    server = locateServer(env, "machine");
    holder = await request<Holder>(server, "GET", "/me", undefined, ANSWER_MS);
  } catch (error) {
    if (!server || !(isWatchbillError(error) && error.code === "unauthenticated")) {
      const detail =
        server && !tlsFault(error) ? `No Watchbill server answered at ${server.url}.` : messageOf(error);
      return [
        failed("server", detail, isEnrolled(env) ? REACH : START),
        ...unchecked("token", "MCP", "GitHub"),
      ];
    }
    const fix = env.WATCHBILL_TOKEN
      ? `Unset WATCHBILL_TOKEN, or replace it. ${MACHINE_TOKEN_FIX}`
      : isEnrolled(env)
        ? HOW_TO_ENROL
        : "Restart `watchbill serve`, which renews this machine's token. For another server, connect again with a new one.";
    return [
      checkAddress(env, server, records),
      failed("token", messageOf(error), fix),
      ...unchecked("MCP", "GitHub"),
    ];
  }
  const orFault = (check: string, finding: Promise<Finding>): Promise<Finding> =>
    finding.catch((error: unknown) =>
      failed(check, messageOf(error), "See the server's log, and restart it."),
    );
  return Promise.all([
    checkAddress(env, server, records),
    checkToken(holder, harnesses),
    orFault("MCP", checkTools(server)),
    orFault("GitHub", checkGithub(server)),
  ]);
}
