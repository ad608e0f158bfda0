import { isExcluded } from "@/lib/client/excluded";
import { readLocalSettings } from "@/lib/client/local-settings";
import type { Env } from "@/lib/core/context";
import { messageOf } from "@/lib/core/errors";
import type { HookContext, Host, Sdk } from "./host";

/** The gateway that has loaded the plugin. */
export interface Gateway {
  host: Host;
  sdk: Sdk;
  stateFolder: string;
  /** For the hook, and for finding Watchbill's files. */
  env: Env;
}

export interface Session {
  agentId: string;
  sessionKey: string;
  sessionId: string;
  cwd: string;
}

/**
 * `own`: the agent's conversation with its user. `shared`: others read it, or wrote its prompt, so the team's mail
 * and memories stay out. `job`: a scheduled run, which has tools but no later turn to be briefed for.
 */
export type Audience = "own" | "shared" | "job" | "subagent" | "incognito";

const AUDIENCES: readonly [RegExp, Audience][] = [
  [/incognito/, "incognito"],
  [/(?:^|:)(?:group|channel|room|hook):/, "shared"],
  [/(?:^|:)subagent:/, "subagent"],
  [/(?:^|:)(?:cron:|heartbeat$)/, "job"],
];

const MAX_SPAWN_DEPTH = 8;

function agentIn(sessionKey: string): string {
  return /^agent:([^:]+):/.exec(sessionKey)?.[1] ?? "main";
}

export function audienceOf({ sessionKey }: Pick<Session, "sessionKey">): Audience {
  const afterAgent = sessionKey.replace(/^agent:[^:]+:/, "");
  return AUDIENCES.find(([pattern]) => pattern.test(afterAgent))?.[1] ?? "own";
}

export function gatewayOf(host: Host, sdk: Sdk): Gateway {
  const stateFolder = host.runtime.state.resolveStateDir();
  // The hook may run on an older Node, which refuses the gateway's options.
  const env = { ...process.env, NODE_OPTIONS: undefined, WATCHBILL_HOME: host.pluginConfig.home };
  return { host, sdk, stateFolder, env: { ...env, OPENCLAW_STATE_DIR: stateFolder } };
}

export function currentSessionId({ host }: Gateway, agentId: string, sessionKey: string): string | undefined {
  return host.runtime.agent.session.getSessionEntry({ agentId, sessionKey })?.sessionId;
}

/** A sub-agent reports to the conversation that spawned it, so it has tools only if that has. */
export function hasTools(
  gateway: Gateway,
  session: Pick<Session, "agentId" | "sessionKey">,
  depth = 0,
): boolean {
  const audience = audienceOf(session);
  if (audience !== "subagent") return audience === "own" || audience === "job";
  const { agentId, sessionKey } = session;
  const parent = gateway.host.runtime.agent.session.getSessionEntry({ agentId, sessionKey })?.spawnedBy;
  if (!parent || depth > MAX_SPAWN_DEPTH) return false;
  return hasTools(gateway, { agentId: agentIn(parent), sessionKey: parent }, depth + 1);
}

/** Null where Watchbill does nothing. */
export function sessionOf(gateway: Gateway, context: HookContext): Session | null {
  const { host, env } = gateway;
  const { sessionKey } = context;
  if (!sessionKey || env.WATCHBILL_DISABLE === "1" || audienceOf({ sessionKey }) === "incognito") return null;
  const agentId = context.agentId ?? agentIn(sessionKey);
  const sessionId = context.sessionId ?? currentSessionId(gateway, agentId, sessionKey);
  const cwd = context.workspaceDir ?? host.runtime.agent.resolveAgentWorkspaceDir(host.config, agentId);
  return sessionId && !isExcluded(env, readLocalSettings(env), cwd)
    ? { agentId, sessionKey, sessionId, cwd }
    : null;
}

export function warn({ host }: Gateway, what: string, error: unknown): void {
  host.logger.warn(`Watchbill could not ${what}: ${messageOf(error)}`);
}
