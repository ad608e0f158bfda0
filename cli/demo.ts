import { WatchbillError } from "@/lib/core/errors";
import { isCheckout } from "@/lib/core/package-root";
import { enterSandbox, openSandbox } from "@/lib/demo/machine/sandbox";
import { type RunningDemo, startDemo } from "@/lib/demo/start";
import { readServerSettings } from "@/lib/server/settings";

const STOP_PATIENCE_MS = 5000;
const MAX_SPEED = 50;

function parseSpeed(given: string = "1"): number {
  const speed = Number(given);
  if (speed >= 1 && speed <= MAX_SPEED) return speed;
  throw new WatchbillError("invalid_input", `--speed must be a number from 1 to ${MAX_SPEED}.`);
}

function banner({ url, token }: RunningDemo, home: string): string {
  return `
The Watchbill demo is running at ${url}

  Everything in it is simulated, and none of your own data or agents is touched.
  Watch the seat tern: in about a minute its context compacts, and it recovers.

  Files     ${home}
  Commands  WATCHBILL_URL=${url} WATCHBILL_TOKEN=${token} ${isCheckout() ? "npx watchbill" : "watchbill"} status

Press Ctrl+C to stop, which removes it all.`;
}

export async function runDemo(flags: { port?: string; speed?: string }): Promise<void> {
  const port = flags.port === undefined ? undefined : readServerSettings({}, { port: flags.port }).port;
  const speed = parseSpeed(flags.speed);
  const interrupted = new AbortController();
  const { signal } = interrupted;
  const signalled = new Promise((done) => signal.addEventListener("abort", done));
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(name, () => interrupted.abort());
  void signalled.then(() => setTimeout(() => process.exit(0), STOP_PATIENCE_MS));

  const sandbox = openSandbox(process.env);
  process.on("exit", sandbox.remove);
  enterSandbox(sandbox);
  console.log("Simulating a team's past week…");
  try {
    const demo = await startDemo(sandbox, { port, speed, signal });
    console.log(banner(demo, sandbox.home));
    await signalled;
    await demo.stop();
  } catch (error) {
    if (!signal.aborted) throw error;
  }
  // Next keeps timers of its own.
  process.exit(0);
}
