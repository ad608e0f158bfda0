import { z } from "zod";
import { recordChange } from "@/lib/changes/record";
import type { Runtime } from "@/lib/core/context";
import type { Reader, Tx } from "@/lib/db/types";
import { readSetting, writeSetting } from "@/lib/settings/store";
import { type Endpoint, fingerprintOf } from "./endpoint";
import type { ModelKind } from "./views";

const FIRST_WAIT_MS = 2000;
const LONGEST_WAIT_MS = { embeddings: 60_000, chat: 15 * 60_000 };

const faultSchema = z.object({
  endpoint: z.string(),
  message: z.string(),
  since: z.string(),
  failures: z.number(),
  retryAt: z.number(),
});
export type Fault = z.infer<typeof faultSchema>;

const settingOf = (kind: ModelKind): string => `models.${kind}.fault`;

/** While there is one, only the background calls the endpoint, and not before `retryAt`. */
export async function faultOf(db: Reader, endpoint: Endpoint): Promise<Fault | null> {
  const fault = await readSetting(db, settingOf(endpoint.kind), faultSchema);
  return fault?.endpoint === fingerprintOf(endpoint) ? fault : null;
}

/** `cleared` is a fault that seemed over a moment ago, so that the waits go on growing. */
export function noteFault(
  ctx: Runtime,
  endpoint: Endpoint,
  message: string,
  cleared: Fault | null = null,
): Promise<void> {
  return ctx.store.write(async (tx) => {
    const standing = await faultOf(tx, endpoint);
    const before = standing ?? cleared;
    const failures = before?.failures ?? 0;
    const wait = Math.min(LONGEST_WAIT_MS[endpoint.kind], FIRST_WAIT_MS * 2 ** failures);
    await writeSetting(tx, settingOf(endpoint.kind), {
      endpoint: fingerprintOf(endpoint),
      message,
      since: before?.since ?? ctx.now().toISOString(),
      failures: failures + 1,
      retryAt: ctx.now().getTime() + wait,
    } satisfies Fault);
    if (standing?.message !== message) await recordChange(tx, ctx, "models");
  });
}

export async function clearFault(tx: Tx, ctx: Runtime, kind: ModelKind): Promise<void> {
  const { count } = await tx.setting.deleteMany({ where: { key: settingOf(kind) } });
  if (count > 0) await recordChange(tx, ctx, "models");
}
