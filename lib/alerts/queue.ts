import { recordChange } from "@/lib/changes/record";
import type { Runtime } from "@/lib/core/context";
import { fromJson, toJson } from "@/lib/db/json";
import type { Tx } from "@/lib/db/types";
import { readAlertSettings } from "./store";
import type { Alert } from "./views";

/** How long an alert waits for others to share its message. */
const GATHER_MS = 3000;
/** Between two messages. */
const APART_MS = 15_000;
const KEEP_TRYING_MS = 60 * 60_000;
const KEPT_DELIVERIES = 200;
/** Bounds a message that keeps gathering while the receiver is down. The newest stay. */
const MAX_MERGED = 1000;

/** Called in the transaction that marks the incidents as alerted, so that each is queued once. */
export async function queueAlerts(tx: Tx, runtime: Runtime, alerts: readonly Alert[]): Promise<void> {
  if (alerts.length === 0 || !(await readAlertSettings(tx)).webhook) return;
  const now = runtime.now().getTime();
  const giveUpAt = new Date(now + KEEP_TRYING_MS);
  const waiting = await tx.alertDelivery.findFirst({ where: { state: "queued" }, orderBy: { seq: "desc" } });
  if (waiting) {
    const merged = [...fromJson<Alert[]>(waiting.alerts), ...alerts].slice(-MAX_MERGED);
    await tx.alertDelivery.update({
      where: { seq: waiting.seq },
      data: { alerts: toJson(merged), giveUpAt },
    });
  } else {
    const last = await tx.alertDelivery.findFirst({ orderBy: { seq: "desc" } });
    const dueAt = new Date(Math.max(now + GATHER_MS, Number(last?.attemptedAt ?? 0) + APART_MS));
    const { seq } = await tx.alertDelivery.create({
      data: {
        alerts: toJson(alerts),
        state: "queued",
        attempts: 0,
        createdAt: new Date(now),
        dueAt,
        giveUpAt,
      },
    });
    await tx.alertDelivery.deleteMany({ where: { seq: { lte: seq - KEPT_DELIVERIES } } });
  }
  await recordChange(tx, runtime, "alerts");
}
