import { rmSync } from "node:fs";
import { hostname } from "node:os";
import { isDeepStrictEqual } from "node:util";
import { type Connection, locateServer, serverAddress } from "@/lib/client/connection";
import { credentialsPath, holdsServer } from "@/lib/client/credentials";
import { type Enrolment, readEnrolment, writeEnrolment } from "@/lib/client/enrolment";
import { exchange } from "@/lib/client/exchange";
import { request } from "@/lib/client/request";
import type { Env } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import { watchbillHome, writePrivateFile } from "@/lib/core/home";
import { enrolledSchema } from "../views";
import { explain, HOW_TO_ENROL } from "./faults";

const ANSWER_MS = 15_000;

export interface Invitation {
  server?: string;
  code?: string;
}

/** The server that `collect` is to report to. Nothing is sent yet. */
export function chooseServer(env: Env, { server, code }: Invitation): string {
  if (holdsServer(env)) {
    throw new WatchbillError(
      "conflict",
      `A server lives in ${watchbillHome(env)}, and \`serve\` collects for itself. To report to another, give \`collect\` a WATCHBILL_HOME of its own, or delete ${credentialsPath(env)} if that server is gone.`,
    );
  }
  if (server !== undefined) return serverAddress(server.trim(), "--server");
  const known = env.WATCHBILL_URL?.trim() || readEnrolment(env)?.url;
  if (known) return serverAddress(known);
  const fault = code === undefined ? "This machine is not enrolled." : "A code needs --server too.";
  throw new WatchbillError("invalid_input", `${fault} ${HOW_TO_ENROL}`);
}

async function trade(env: Env, url: string, code: string): Promise<Enrolment> {
  // A code is good once, so a home that cannot keep the token must be found out first.
  const probe = `${credentialsPath(env)}.probe`;
  writePrivateFile(probe, "");
  rmSync(probe);
  const body = { code, hostname: hostname() };
  const call = { method: "POST", path: "/api/v1/machines", body, timeoutMs: ANSWER_MS } as const;
  const { name, token } = await exchange({ url, token: "" }, call, enrolledSchema);
  return { url, token, host: name, code };
}

async function identify(server: Connection): Promise<Enrolment> {
  const me = await request<{ kind: string; name: string }>(server, "GET", "/me", undefined, ANSWER_MS);
  if (me.kind === "machine") return { ...server, host: me.name };
  throw new WatchbillError(
    "forbidden",
    `That is a ${me.kind}'s token, and \`collect\` needs a machine's. ${HOW_TO_ENROL}`,
  );
}

async function enrolmentAt(env: Env, url: string, { server, code }: Invitation): Promise<Enrolment> {
  const kept = readEnrolment(env);
  // The command that enrolled this machine may be run again.
  if (code !== undefined) return kept?.url === url && kept.code === code ? kept : trade(env, url, code);
  // Only a person who types the new address sends the kept token there.
  const moved = server !== undefined && !env.WATCHBILL_TOKEN?.trim() ? kept : null;
  if (!kept && !env.WATCHBILL_TOKEN?.trim())
    throw new WatchbillError("invalid_input", `This machine is not enrolled. ${HOW_TO_ENROL}`);
  const { token } = moved ?? locateServer({ ...env, WATCHBILL_URL: url }, "machine");
  return kept?.url === url && kept.token === token ? kept : identify({ url, token });
}

/** Gets this machine's token if it has none, and keeps it. One that is enrolled already needs no server for this. */
export async function join(env: Env, url: string, invitation: Invitation): Promise<Enrolment> {
  const enrolment = await enrolmentAt(env, url, invitation).catch((error: unknown) => {
    throw explain(url, error);
  });
  if (!isDeepStrictEqual(enrolment, readEnrolment(env))) writeEnrolment(env, enrolment);
  // What `connect` kept there would come first, and may just have been revoked.
  rmSync(credentialsPath(env), { force: true });
  return enrolment;
}
