import { existsSync, readFileSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { createRequire } from "node:module";
import { join } from "node:path";
import type { Duplex } from "node:stream";
import type createNext from "next";
import { WatchbillError } from "@/lib/core/errors";
import { isCheckout, PACKAGE_ROOT, PAGES_FOLDER, rebuildAdvice } from "@/lib/core/package-root";

/** next-auth obeys these, but in a developer's shell they belong to some other app. */
const FOREIGN_SETTINGS = ["AUTH_URL", "NEXTAUTH_URL", "AUTH_REDIRECT_PROXY_URL"];

export interface NextApp {
  handle(request: IncomingMessage, response: ServerResponse): Promise<void>;
  /** Development mode's hot reloading runs over a WebSocket. */
  upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void;
  close(): Promise<void>;
}

const BUILT_SETTINGS = join(PAGES_FOLDER, ".next", "required-server-files.json");

export function requirePages(dev: boolean): void {
  if (dev && !isCheckout())
    throw new WatchbillError(
      "invalid_input",
      "--dev serves the pages from source, so it needs a checkout of Watchbill.",
    );
  if (!dev && !existsSync(BUILT_SETTINGS))
    throw new WatchbillError("unavailable", `The built pages are missing. ${rebuildAdvice()}`);
}

/** As Next's own standalone server does it. Otherwise Next would want next.config.ts, and a compiler to read it. */
function applyBuiltSettings(): void {
  const { config } = JSON.parse(readFileSync(BUILT_SETTINGS, "utf8"));
  process.env.__NEXT_PRIVATE_STANDALONE_CONFIG = JSON.stringify(config);
}

/** Next announces that it has read them, in what would be the first line that a user sees, and has no option against it. */
function dropSettingsNotice(): void {
  const print = console.log;
  console.log = (...values: unknown[]) => {
    if (!values.some((value) => typeof value === "string" && value.includes("Running next.config")))
      print(...values);
  };
}

export async function openNextApp(dev: boolean, url: string): Promise<NextApp> {
  // React chooses its build by NODE_ENV when it is first loaded, so Next is loaded only after this.
  Object.assign(process.env, { NODE_ENV: dev ? "development" : "production", NEXT_TELEMETRY_DISABLED: "1" });
  for (const name of FOREIGN_SETTINGS) delete process.env[name];
  if (!dev) {
    applyBuiltSettings();
    dropSettingsNotice();
  }
  const dir = dev ? PACKAGE_ROOT : PAGES_FOLDER;
  // The copy that the pages themselves load.
  const next: typeof createNext = createRequire(join(dir, "package.json"))("next");
  // Next listens for upgrades on the server it is given. This one never listens, so none slips past the guard.
  const relay = createServer();
  const { hostname, port } = new URL(url);
  const app = next({ dev, dir, hostname, port: Number(port || 80), httpServer: relay });
  await app.prepare();
  return {
    handle: app.getRequestHandler(),
    upgrade: (request, socket, head) => relay.emit("upgrade", request, socket, head),
    close: () => app.close(),
  };
}
