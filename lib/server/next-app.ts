import { existsSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { join } from "node:path";
import type { Duplex } from "node:stream";
import { WatchbillError } from "@/lib/core/errors";
import { PACKAGE_ROOT } from "@/lib/core/package-root";

/** next-auth obeys these, but in a developer's shell they belong to some other app. */
const FOREIGN_SETTINGS = ["AUTH_URL", "NEXTAUTH_URL", "AUTH_REDIRECT_PROXY_URL"];

export interface NextApp {
  handle(request: IncomingMessage, response: ServerResponse): Promise<void>;
  /** Development mode's hot reloading runs over a WebSocket. */
  upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void;
  close(): Promise<void>;
}

export function requireBuild(): void {
  if (existsSync(join(PACKAGE_ROOT, ".next", "BUILD_ID"))) return;
  throw new WatchbillError(
    "unavailable",
    `The pages are not built. Run \`npm run build\` in ${PACKAGE_ROOT}.`,
  );
}

export async function openNextApp(dev: boolean, url: string): Promise<NextApp> {
  // React chooses its build by NODE_ENV when it is first loaded, so Next is imported only after this.
  Object.assign(process.env, { NODE_ENV: dev ? "development" : "production", NEXT_TELEMETRY_DISABLED: "1" });
  for (const name of FOREIGN_SETTINGS) delete process.env[name];
  const { default: next } = await import("next");
  // Next listens for upgrades on the server it is given. This one never listens, so none slips past the guard.
  const relay = createServer();
  const { hostname, port } = new URL(url);
  const app = next({ dev, dir: PACKAGE_ROOT, hostname, port: Number(port || 80), httpServer: relay });
  await app.prepare();
  return {
    handle: app.getRequestHandler(),
    upgrade: (request, socket, head) => relay.emit("upgrade", request, socket, head),
    close: () => app.close(),
  };
}
