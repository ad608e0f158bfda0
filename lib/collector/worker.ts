import { once } from "node:events";
import { parentPort, workerData } from "node:worker_threads";
import { openRuntime } from "@/lib/core/open-runtime";
import { runCollector } from "./run";

if (!parentPort) throw new Error("This is the collector's thread. Start it with `watchbill serve`.");

const stopAsked = once(parentPort, "message");
const { runtime } = await openRuntime(workerData);
const collector = await runCollector(runtime);
await stopAsked;
await collector.stop();
await runtime.store.close();
