import type { IncomingMessage, ServerResponse } from "node:http";
import { issueSetupLink } from "@/lib/auth/setup";
import { watchFolders } from "@/lib/collector/folders";
import type { Collector } from "@/lib/collector/run";
import { startCollector } from "@/lib/collector/start";
import { backgroundSettled } from "@/lib/core/background";
import { asSystem, type Env, type Runtime } from "@/lib/core/context";
import { watchbillHome } from "@/lib/core/home";
import { log } from "@/lib/core/log";
import { type OpenedRuntime, openRuntime } from "@/lib/core/open-runtime";
import { shareRuntime } from "@/lib/core/shared-runtime";
import { within } from "@/lib/core/within";
import { locateDatabase } from "@/lib/db/location";
import { claimSoleUse } from "@/lib/db/sole-use";
import { createRateLimiter } from "@/lib/limits/rate";
import { joinReplicas } from "@/lib/replicas/replica";
import { clearSpool } from "@/lib/uploads/spool";
import { answerApiRequest, skipsNext } from "./api-lane";
import { startDuties } from "./duties";
import { admit } from "./front-door";
import { refusalOf } from "./guard";
import { type Listener, listen } from "./listener";
import { leaveCredentials } from "./local-credentials";
import { meter } from "./metering";
import { type NextApp, openNextApp, requirePages } from "./next-app";
import { logPrintedErrors, observed } from "./observe";
import { answerOutage } from "./outage-page";
import { localUrl, type ServerSettings } from "./settings";

/** After the two seconds that requests and the collector get, side by side. Either may be waiting for a lock. */
const BACKGROUND_GRACE_MS = 750;
const STORE_GRACE_MS = 500;
const ONE_SERVER =
  "One file takes one server: stop that one, or give this one another WATCHBILL_HOME or WATCHBILL_DATABASE_URL. Several can share PostgreSQL.";

export interface StartOptions {
  settings: ServerSettings;
  watch: readonly string[];
  dev: boolean;
}

/** What a program that embeds the server may put in place of its own. No flag or setting does. */
export interface ServerParts {
  open(env: Env): Promise<OpenedRuntime>;
  collect(runtime: Runtime): Collector | Promise<Collector>;
  /** Sees each request that has been admitted, before Next does. */
  beforePages?(runtime: Runtime, request: IncomingMessage, response: ServerResponse): Promise<void>;
}

const OWN_PARTS: ServerParts = { open: openRuntime, collect: startCollector };

export interface RunningServer {
  /** As this machine reaches it. */
  url: string;
  database: string;
  migrations: string[];
  /** Null once there is an admin. */
  setupLink: string | null;
  stop(): Promise<void>;
}

/** Requests that come while the server is starting wait for it. */
function route({ server }: Listener, { settings, dev }: StartOptions, ready: Promise<NextApp>): void {
  const answer = observed(async (request, response) => {
    try {
      if (admit(settings, dev, request, response)) await (await ready).handle(request, response);
    } catch (error) {
      log.error({ err: error }, "request failed");
      response.destroy();
    }
  });
  server.on("request", answer);
  if (!dev) return;
  server.on("upgrade", async (request, socket, head) => {
    if (refusalOf(settings, request.headers)) socket.destroy();
    else (await ready).upgrade(request, socket, head);
  });
}

export async function startServer(
  env: Env,
  options: StartOptions,
  parts: ServerParts = OWN_PARTS,
): Promise<RunningServer> {
  const { settings, watch, dev } = options;
  requirePages(dev);
  if (!dev) logPrintedErrors();
  const closers: (() => unknown)[] = [];
  const closeAll = async (): Promise<void> => {
    for (const close of closers.splice(0).reverse()) await close();
  };

  // First, so that a second start by mistake replaces neither the first one's link nor its credentials.
  const listener = await listen(settings.host, settings.port);
  let open: (app: NextApp) => void = () => {};
  const ready = new Promise<NextApp>((resolve) => {
    open = resolve;
  });
  route(listener, options, ready);
  let collector: Collector | undefined;
  let stopUpkeep = (): void => {};
  const stop = async (): Promise<void> => {
    stopUpkeep();
    await Promise.all([listener.close(), collector?.stop()]).finally(closeAll);
  };

  try {
    const url = localUrl(settings.host, listener.port);
    const location = locateDatabase(env.WATCHBILL_DATABASE_URL, watchbillHome(env));
    closers.push((await claimSoleUse(location, `the server at ${url}`, ONE_SERVER)).release);
    const { runtime, database, migrations } = await parts.open(env);
    closers.push(
      () => within(STORE_GRACE_MS, runtime.store.close()),
      () => within(BACKGROUND_GRACE_MS, backgroundSettled()),
    );
    const limiter = createRateLimiter(runtime);
    shareRuntime(runtime);
    const replica = await joinReplicas(runtime);
    closers.push(replica.leave);
    if (replica.isAlone()) await clearSpool(runtime);
    await watchFolders(asSystem(runtime, "command line"), watch);
    collector = await parts.collect(runtime);
    const app = await openNextApp(dev, url);
    closers.push(app.close);
    stopUpkeep = startDuties(asSystem(runtime), replica, url);
    await leaveCredentials(asSystem(runtime), url);
    const link = await issueSetupLink(runtime, !replica.isAlone());
    open({
      ...app,
      async handle(request, response) {
        if (!(await meter(limiter, request, response))) return;
        await parts.beforePages?.(runtime, request, response);
        if (skipsNext(request, dev)) return answerApiRequest(runtime, request, response);
        if (replica.isCutOff() && (await answerOutage(runtime, response))) return;
        return app.handle(request, response);
      },
    });
    return {
      url,
      database,
      migrations,
      stop,
      setupLink: link && (settings.publicUrl?.origin ?? url) + link.path,
    };
  } catch (error) {
    await stop();
    throw error;
  }
}
