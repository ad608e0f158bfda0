import { resolve } from "node:path";
import { messageOf } from "@/lib/core/errors";
import { plural } from "@/lib/core/text";
import { VERSION } from "@/lib/core/version";
import { isLoopback, readServerSettings } from "@/lib/server/settings";
import { type RunningServer, type StartOptions, startServer } from "@/lib/server/start";

const STOP_PATIENCE_MS = 8_000;

function banner(server: RunningServer, { settings, watch }: StartOptions): string {
  const { url, database, migrations, setupLink } = server;
  const migrated = migrations.length > 0 ? ` (${plural(migrations.length, "migration")} applied)` : "";
  const lines = [
    `Watchbill ${VERSION} is running at ${url}`,
    `  Database  ${database}${migrated}`,
    ...watch.map((folder) => `  Watching  ${resolve(folder)}`),
    settings.publicUrl && `  Public    ${settings.publicUrl.origin}`,
    !isLoopback(settings.host) &&
      `  Network   Open to other machines on ${settings.host}, without encryption. Put an HTTPS proxy in front.`,
    setupLink && `\nOpen this one-time link to create the admin:\n\n  ${setupLink}`,
    "\nPress Ctrl+C to stop.",
  ];
  return lines.filter(Boolean).join("\n");
}

function exitWith(problem: string): never {
  console.error(`watchbill: ${problem}`);
  process.exit(1);
}

export async function runServe(flags: {
  port?: string;
  host?: string;
  watch?: string[];
  dev?: boolean;
}): Promise<void> {
  const options = {
    settings: readServerSettings(process.env, flags),
    watch: flags.watch ?? [],
    dev: flags.dev ?? false,
  };
  const server = await startServer(process.env, options);
  // The listeners stay: under npm one Ctrl+C arrives twice, and the second must not cut the stop short.
  const signalled = new Promise((done) => process.on("SIGINT", done).on("SIGTERM", done));
  console.log(banner(server, options));

  await signalled;
  setTimeout(() => exitWith("stopping took too long, so unfinished work was rolled back."), STOP_PATIENCE_MS);
  await server.stop().catch((error: unknown) => exitWith(messageOf(error)));
  // Next keeps timers of its own.
  process.exit(0);
}
