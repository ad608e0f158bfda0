import type { Watch } from "@/lib/changes/alarm";
import { recordChange } from "@/lib/changes/record";
import { inBackground } from "@/lib/core/background";
import type { Runtime } from "@/lib/core/context";
import { outlastOutage } from "@/lib/core/outage";
import { unseal } from "@/lib/core/seal";
import { postWebhook, type WebhookFault } from "@/lib/core/webhook";
import { fromJson } from "@/lib/db/json";
import type { AlertDelivery, Reader } from "@/lib/db/types";
import { composeMessage } from "./message";
import { readAlertSettings } from "./store";
import type { Alert } from "./views";

/** A server that has said nothing of its attempt for this long has died, and another takes the message over. */
export const LEASE_MS = 60_000;
const BACK_OFF = { firstMs: 10_000, mostMs: 10 * 60_000 };
const IDLE_MS = 60_000;

export const UNFINISHED = { state: { in: ["queued", "sending"] } };

function nextDelivery(db: Reader): Promise<AlertDelivery | null> {
  return db.alertDelivery.findFirst({ where: UNFINISHED, orderBy: { dueAt: "asc" } });
}

async function post(runtime: Runtime, alerts: Alert[]): Promise<WebhookFault | null> {
  const { webhook } = await readAlertSettings(runtime.store.read);
  if (!webhook) return { message: "The webhook was removed." };
  const url = unseal(runtime.secret, webhook.sealedUrl);
  if (!url)
    return { message: "The webhook's address was sealed under another WATCHBILL_HOME. Set it again." };
  const origin = URL.parse(runtime.env.WATCHBILL_PUBLIC_URL ?? "")?.origin ?? null;
  return postWebhook(url, JSON.stringify({ text: composeMessage(alerts, origin), unfurl_links: false }));
}

function afterFault(
  { attempts, giveUpAt }: AlertDelivery,
  fault: WebhookFault,
  now: Date,
): Pick<AlertDelivery, "state" | "fault" | "dueAt"> {
  const wait = Math.max(BACK_OFF.firstMs * 2 ** (attempts - 1), fault.retryAfterMs ?? 0);
  const dueAt = new Date(now.getTime() + Math.min(wait, BACK_OFF.mostMs));
  return { state: dueAt > giveUpAt ? "failed" : "queued", fault: fault.message, dueAt };
}

/** Makes one attempt at a delivery that the caller has taken, and records how it went. */
export async function attempt(runtime: Runtime, taken: AlertDelivery): Promise<AlertDelivery> {
  const fault = await post(runtime, fromJson<Alert[]>(taken.alerts));
  const data = fault ? afterFault(taken, fault, runtime.now()) : { state: "sent", fault: null };
  await outlastOutage(() =>
    runtime.store.write(async (tx) => {
      await tx.alertDelivery.updateMany({ where: { seq: taken.seq, attempts: taken.attempts }, data });
      await recordChange(tx, runtime, "alerts");
    }),
  );
  return { ...taken, ...data };
}

function take(runtime: Runtime): Promise<AlertDelivery | null> {
  return runtime.store.write(async (tx) => {
    const now = runtime.now();
    const due = await nextDelivery(tx);
    if (!due || due.dueAt > now) return null;
    await recordChange(tx, runtime, "alerts");
    const where = { seq: due.seq };
    // No server ran meanwhile, and what it says is long out of date.
    if (now.getTime() > due.giveUpAt.getTime() + LEASE_MS) {
      await tx.alertDelivery.update({
        where,
        data: { state: "failed", fault: due.fault ?? "Watchbill was not running." },
      });
      return null;
    }
    const dueAt = new Date(now.getTime() + LEASE_MS);
    return tx.alertDelivery.update({
      where,
      data: { state: "sending", attempts: { increment: 1 }, attemptedAt: now, dueAt },
    });
  });
}

/** Sends the next message if it is due. Returns how long it is until one may be. */
export async function sendDueAlerts(runtime: Runtime): Promise<number> {
  const next = await nextDelivery(runtime.store.read);
  const wait = next ? next.dueAt.getTime() - runtime.now().getTime() : IDLE_MS;
  if (wait > 0) return Math.min(wait, IDLE_MS);
  const taken = await take(runtime);
  // A server that is stopping waits for this, or its successor would send the message again.
  if (taken) inBackground("send an alert", attempt(runtime, taken));
  return 0;
}

export function sendingAlerts(runtime: Runtime): Watch {
  return {
    what: "send alerts",
    concerns: ({ topic }) => topic === "alerts",
    run: () => sendDueAlerts(runtime),
  };
}
