import { z } from "zod";
import { recordChange } from "@/lib/changes/record";
import type { Runtime } from "@/lib/core/context";
import { isWatchbillError, WatchbillError } from "@/lib/core/errors";
import { defineOperation } from "@/lib/core/operation";
import { unseal } from "@/lib/core/seal";
import { LIMITS, sizeInWords } from "@/lib/limits/limits";
import { type Bytes, readAtMost } from "@/lib/limits/read-at-most";
import { writeSetting } from "@/lib/settings/store";
import { hintsOf, repoOfPayload } from "./hints";
import { type StoredWebhook, storedWebhook, WEBHOOK_SETTING } from "./secret";
import { isSigned, SIGNATURE_SHAPE } from "./signature";
import { addHints } from "./waiting";

export const MAX_DELIVERY_BYTES = LIMITS.bodyBytes.githubDelivery;
const EVENT_SHAPE = /^\w{1,80}$/;
/** CI sends events by the hundred, and anyone can send a bad one, so not each is worth a write. */
const DELIVERY_NOTED_EVERY_MS = 2000;
const REFUSAL_NOTED_EVERY_MS = 60_000;

interface Body {
  size: number;
  bytes: Bytes;
}

const inputSchema = z.object({
  file: z.custom<Body>(),
  signature: z.string().default(""),
  event: z.string().default(""),
});

async function readWhole({ size, bytes }: Body): Promise<Buffer> {
  const body = size > MAX_DELIVERY_BYTES ? null : await readAtMost(bytes, MAX_DELIVERY_BYTES);
  if (body) return body;
  throw new WatchbillError(
    "too_large",
    `The delivery is over ${sizeInWords(MAX_DELIVERY_BYTES)}. Send only the events that Settings, GitHub lists.`,
  );
}

/** A form has the JSON in its one field. The body decides, since a relay may have changed the content type. */
function parsePayload(body: Buffer): Record<string, unknown> {
  const text = new TextDecoder().decode(body);
  const json = text.startsWith("payload=") ? (new URLSearchParams(text).get("payload") ?? "") : text;
  try {
    return z.record(z.string(), z.unknown()).parse(JSON.parse(json));
  } catch (cause) {
    throw new WatchbillError(
      "invalid_input",
      "The body is neither a JSON object nor a form with one as `payload`.",
      { cause },
    );
  }
}

async function verified(
  secret: string,
  { file, signature, event }: z.infer<typeof inputSchema>,
): Promise<Record<string, unknown>> {
  if (!SIGNATURE_SHAPE.test(signature)) {
    throw new WatchbillError(
      "invalid_input",
      "The delivery has no valid X-Hub-Signature-256. Enter the secret in the webhook on GitHub.",
    );
  }
  const body = await readWhole(file);
  if (!isSigned(secret, body, signature)) {
    throw new WatchbillError(
      "unauthenticated",
      "The signature does not match. The webhook on GitHub has another secret, or a proxy changed the body.",
    );
  }
  if (!EVENT_SHAPE.test(event))
    throw new WatchbillError("invalid_input", "The delivery has no valid X-GitHub-Event.");
  return parsePayload(body);
}

function isOlder(last: { at: string } | null, ms: number, now: Date): boolean {
  return !last || now.getTime() - Date.parse(last.at) >= ms;
}

function note(ctx: Runtime, { sealed }: StoredWebhook, news: Partial<StoredWebhook>): Promise<void> {
  return ctx.store.write(async (tx) => {
    const current = await storedWebhook(tx);
    if (current?.sealed !== sealed) return;
    await writeSetting(tx, WEBHOOK_SETTING, { ...current, ...news });
    await recordChange(tx, ctx, "settings");
  });
}

export const receiveWebhook = defineOperation({
  name: "github.webhook.receive",
  summary: "GitHub's webhook. A signed event makes Watchbill read again what it names.",
  allow: ["anyone"],
  input: inputSchema,
  output: z.object({ event: z.string(), rereads: z.boolean() }),
  async run(ctx, input) {
    const stored = await storedWebhook(ctx.store.read);
    const secret = stored && unseal(ctx.secret, stored.sealed);
    if (!stored || !secret)
      throw new WatchbillError(
        "not_found",
        "There is no webhook secret. An admin makes one under Settings, GitHub.",
      );
    const now = ctx.now();
    const at = now.toISOString();
    const payload = await verified(secret, input).catch(async (error: unknown) => {
      if (isWatchbillError(error) && isOlder(stored.lastRefusal, REFUSAL_NOTED_EVERY_MS, now)) {
        await note(ctx, stored, { lastRefusal: { at, reason: error.message } });
      }
      throw error;
    });

    const { event } = input;
    const hints = hintsOf(event, payload);
    await addHints(ctx, hints);
    if (
      event === "ping" ||
      stored.lastRefusal ||
      isOlder(stored.lastDelivery, DELIVERY_NOTED_EVERY_MS, now)
    ) {
      await note(ctx, stored, {
        lastDelivery: { at, event, repo: repoOfPayload(payload) },
        lastRefusal: null,
      });
    }
    return { event, rereads: hints.length > 0 };
  },
});
