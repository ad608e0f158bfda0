import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { Harness } from "@/lib/harnesses/types";
import { readEvents } from "@/lib/health/examine-file";
import { detectFile } from "@/lib/transcripts/detect";
import type { TranscriptEvent } from "@/lib/transcripts/events";
import type { Result } from "../result";

export interface RealSession {
  name: string;
  harness: Harness;
  role: string;
  events: TranscriptEvent[];
}

/** The published transcripts. Those captured under a scripted model say nothing of how agents really work. */
async function realSessions(shared: string): Promise<RealSession[]> {
  const folder = join(shared, "transcripts/public");
  const sessions: RealSession[] = [];
  for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" }).sort()) {
    if (!/\/.*\.jsonl?$/.test(name) || !(await detectFile(join(folder, name))).harness) continue;
    const events: TranscriptEvent[] = [];
    const { harness } = await readEvents(
      join(folder, name),
      (event) => event.sidechain || events.push(event),
    );
    const role = events.find((event) => event.kind === "identity")?.role ?? "main";
    if (role !== "summariser") sessions.push({ name, harness, role, events });
  }
  return sessions;
}

export function onRealSessions(measure: (sessions: RealSession[]) => Result[]): () => Promise<Result[]> {
  return async () => {
    const shared = process.env.WATCHBILL_TEST_SHARED;
    if (shared) return measure(await realSessions(shared));
    console.log("skipped real transcripts: set WATCHBILL_TEST_SHARED to a folder with transcripts/public");
    return [];
  };
}

export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** Each group weighs the same, however many values it has. */
export function quantile(groups: readonly (readonly number[])[], share: number): number {
  const filled = groups.filter((values) => values.length > 0);
  const weighted = filled.flatMap((values) =>
    values.map((value) => ({ value, weight: 1 / values.length / filled.length })),
  );
  let reached = 0;
  for (const { value, weight } of weighted.sort((a, b) => a.value - b.value)) {
    reached += weight;
    if (reached >= share - 1e-9) return value;
  }
  return Number.NaN;
}
