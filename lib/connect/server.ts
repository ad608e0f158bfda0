import { hashSecret } from "@/lib/auth/secrets";
import { type Connection, locateServer } from "@/lib/client/connection";
import { credentialsPath, isEnrolled, readCredentials } from "@/lib/client/credentials";
import { request } from "@/lib/client/request";
import { setWatched } from "@/lib/collector/folders";
import { asSystem, type Env, type Runtime } from "@/lib/core/context";
import { isWatchbillError, WatchbillError } from "@/lib/core/errors";
import { writePrivateFile } from "@/lib/core/home";
import { openRuntime } from "@/lib/core/open-runtime";
import { type InstallationReport, reportInstallation } from "@/lib/seats/installations";
import type { FileDiff } from "./edit/workspace";
import type { Records } from "./records";
import { type Holder, MACHINE_TOKEN_FIX, tokenObjection } from "./token";

const ANSWER_MS = 5000;
const ANOTHER_STORE =
  "The server uses another database, so it knows nothing of this yet. Set WATCHBILL_DATABASE_URL as it has it, and run this again.";

function isOwnServer(env: Env): boolean {
  try {
    return Boolean(locateServer({ ...env, WATCHBILL_TOKEN: undefined }, "machine"));
  } catch {
    return false;
  }
}

/** The server that the environment names, or that `collect` or an earlier `connect` kept, unless it is this machine's own. */
export function otherServer(env: Env, { connections }: Records): Connection | null {
  const kept = readCredentials(env)?.url;
  const elsewhere =
    isEnrolled(env) ||
    connections.some(({ server }) => server === kept) ||
    (env.WATCHBILL_URL?.trim() && !isOwnServer(env));
  return elsewhere ? locateServer(env, "machine") : null;
}

/** Where the hook and the MCP server look, so that no harness's file need hold the token. */
export function keepCredentials(env: Env, { url, token }: Connection, write: boolean): FileDiff[] {
  const [known, path] = [readCredentials(env), credentialsPath(env)];
  if (known?.url === url && known.machineToken === token) return [];
  if (write) writePrivateFile(path, `${JSON.stringify({ url, token, machineToken: token }, null, 2)}\n`);
  const added = `${url}, and WATCHBILL_TOKEN, readable by you alone`;
  return [
    {
      path,
      action: known ? "change" : "create",
      changes: [{ line: 1, at: "server", removed: known?.url, added }],
    },
  ];
}

/** False when the server that last ran here issued its tokens from another database. */
async function isServersStore({ env, store }: Runtime): Promise<boolean> {
  const token = readCredentials(env)?.machineToken;
  return !token || (await store.read.token.count({ where: { hash: hashSecret(token) } })) > 0;
}

/** Works on the store, so no server need be running. `watchChanged` is false if the folder already was as asked. */
export async function tellOwnStore(
  env: Env,
  report: InstallationReport,
  folder: string | null,
): Promise<{ notes: string[]; watchChanged: boolean }> {
  const { runtime } = await openRuntime(env);
  try {
    const ctx = asSystem(runtime, "command line");
    const { seat } = await reportInstallation(ctx, report);
    const watchChanged = folder !== null && (await setWatched(ctx, folder, report.installed));
    const notes = [seat, (await isServersStore(ctx)) ? null : ANOTHER_STORE].filter((note) => note !== null);
    return { notes, watchChanged };
  } finally {
    await runtime.store.close();
  }
}

/** Returns what the user should know. A server that is down is no reason to stop, but a wrong token is. */
export async function tellOtherServer(server: Connection, report: InstallationReport): Promise<string[]> {
  try {
    const me = await request<Holder>(server, "GET", "/me", undefined, ANSWER_MS);
    const objection = tokenObjection(me, report.harness);
    if (objection) throw new WatchbillError("forbidden", `${objection} ${MACHINE_TOKEN_FIX}`);
    if (me.kind === "seat") return [`This is a seat's token, so every session here acts as ${me.name}.`];
    const { seat } = await request<{ seat: string | null }>(
      server,
      "POST",
      "/installations",
      report,
      ANSWER_MS,
    );
    return seat ? [seat] : [];
  } catch (error) {
    if (report.installed && !(isWatchbillError(error) && error.code === "unavailable")) throw error;
    if (!report.installed)
      return [`${server.url} could not be told, so it may report these hooks as silent.`];
    const unnamed = report.seat ? ", and the seat not named" : "";
    return [
      `${server.url} did not answer, so the token was not checked${unnamed}. Run this again once it is up.`,
    ];
  }
}
