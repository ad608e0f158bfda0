import { setFlagsFromString } from "node:v8";

const LOOK_EVERY_MS = 3000;
/** Of one core. Collecting the garbage takes some too, and must not count as work. */
const IDLE_BELOW = 0.2;

/**
 * V8 gives back the memory that a busy spell left behind only after some minutes. Told to favour size, it does so
 * within seconds, in every thread and without stopping them. That costs speed, so it holds only while the server is idle.
 */
export function shrinkWhileIdle(stopped: AbortSignal): void {
  let before = process.cpuUsage();
  let wasIdle = false;
  const timer = setInterval(() => {
    const { user, system } = process.cpuUsage(before);
    before = process.cpuUsage();
    const idle = (user + system) / 1000 < LOOK_EVERY_MS * IDLE_BELOW;
    if (idle !== wasIdle) setFlagsFromString(idle ? "--optimize-for-size" : "--no-optimize-for-size");
    wasIdle = idle;
  }, LOOK_EVERY_MS).unref();
  stopped.addEventListener("abort", () => clearInterval(timer));
}
