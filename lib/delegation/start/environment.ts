import type { Env } from "@/lib/core/context";
import { STARTERS } from "@/lib/harnesses/start-registry";

/** The server's secrets and settings, what npm and Next add for it, and the terminal that it runs in. */
const THE_SERVERS =
  /^(?:WATCHBILL_|GITHUB_|GH_\w*TOKEN$|DATABASE_URL$|PG[A-Z]+$|AUTH_|_*NEXT|NODE_ENV$|NODE_OPTIONS$|npm_|INIT_CWD$|(?:OLD)?PWD$|TMUX(?:_PANE)?$)/i;

function describesASession(name: string): boolean {
  return [...STARTERS.values()].some(
    ({ variables }) => variables.own.test(name) && !variables.settings.test(name),
  );
}

/** The collector's own, since a model's key and address can have any name, without what is not the agent's. */
export function environmentFor(env: Env, home: string, startId: string): Env {
  const kept = Object.entries(env).filter(([name]) => !THE_SERVERS.test(name) && !describesASession(name));
  return { ...Object.fromEntries(kept), WATCHBILL_HOME: home, WATCHBILL_START_ID: startId };
}
