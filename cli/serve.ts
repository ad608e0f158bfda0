import { resolve } from "node:path";
import { messageOf } from "@/lib/core/errors";
import { plural } from "@/lib/core/text";
import { VERSION } from "@/lib/core/version";
import { isLoopback, readServerSettings } from "@/lib/server/settings";
import { type RunningServer, type StartOptions, startServer } from "@/lib/server/start";
import { endWithin } from "@/lib/server/stop-deadline";

const STOP_DEADLINE_MS = 4_500;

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
  // A log on a full disk loses its lines, not the server.
  process.stderr.on("error", () => {});
  // Until it has started, a signal ends it at once, even in a migration. That is as safe as any crash.
  const server = await startServer(process.env, options);
  // The listeners stay: under npm one Ctrl+C arrives twice, and the second must not cut the stop short.
  const signalled = new Promise((done) => process.on("SIGINT", done).on("SIGTERM", done));
  console.log(banner(server, options));

  await signalled;
  endWithin(STOP_DEADLINE_MS);
  await server.stop().catch((error: unknown) => exitWith(messageOf(error)));
  // Next keeps timers of its own.
  process.exit(0);
}
