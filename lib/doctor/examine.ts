import { Workspace } from "@/lib/connect/edit/workspace";
import { readRecords } from "@/lib/connect/records";
import type { Env } from "@/lib/core/context";
import { watchbillHome } from "@/lib/core/home";
import { CONNECTORS } from "@/lib/harnesses/connect-registry";
import { checkCollector } from "./collector";
import type { Finding } from "./finding";
import { checkHarness, unconnected, watchedOnly } from "./harness";
import { checkLastFault, checkSettings, checkSpool } from "./machine";
import { checkServer } from "./server";

/** It writes no file, opens no store and starts no harness. */
export async function examine(env: Env, cwd: string): Promise<{ ok: boolean; checks: Finding[] }> {
  const records = readRecords(new Workspace(), watchbillHome(env));
  const all = [...CONNECTORS.keys()];
  const found = await Promise.all(all.map((harness) => checkHarness(env, cwd, harness, records)));
  const connected = all.filter((_, index) => found[index]?.length);
  const others = all.filter((harness) => !connected.includes(harness));
  const checks = [
    ...(await checkServer(env, records, connected)),
    ...(await checkCollector(env)),
    checkSettings(env, cwd),
    ...found.flat(),
    ...unconnected(env, others, connected.length === 0),
    ...watchedOnly(env),
    checkSpool(env),
    checkLastFault(env),
  ];
  return { ok: checks.every(({ state }) => state !== "failed"), checks };
}
