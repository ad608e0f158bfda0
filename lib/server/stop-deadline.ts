import { spawn } from "node:child_process";

/** Its input ends when its parent does, so it never signals a process that has inherited the id. */
const PROGRAM = `
  const [pid, at] = process.argv.slice(1).map(Number);
  process.stdin.on("end", () => process.exit()).resume();
  setTimeout(() => {
    process.kill(pid, "SIGKILL");
    console.error("watchbill: stopping took too long, so unfinished work was rolled back.");
  }, at - Date.now());
`;

/**
 * Ends this process by then, whatever it is doing. A timer of its own would not: a long statement blocks the
 * thread, and even `process.exit` waits for threads that are stuck in a name lookup or on a dead mount.
 */
export function endWithin(ms: number): void {
  const end = (): boolean => process.kill(process.pid, "SIGKILL");
  const args = ["-e", PROGRAM, String(process.pid), String(Date.now() + ms)];
  const env = { ...process.env, NODE_OPTIONS: "" };
  spawn(process.execPath, args, { env, stdio: ["pipe", "ignore", "inherit"], windowsHide: true }).on(
    "error",
    () => setTimeout(end, ms),
  );
}
