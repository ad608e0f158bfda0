import type { IncomingMessage } from "node:http";
import { finished } from "node:stream/promises";
import { WatchbillError } from "@/lib/core/errors";
import { LIMITS } from "@/lib/limits/limits";

const STALLED = `Nothing of the request body came for ${LIMITS.waitMs.nextBytes / 1000} seconds. Send it again.`;
const BROKEN = "The request body did not arrive whole. Send it again.";

const discarded = new WeakSet<IncomingMessage>();

function nextOrStall(chunks: AsyncIterator<Buffer>): Promise<IteratorResult<Buffer>> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(
      () => reject(new WatchbillError("unavailable", STALLED)),
      LIMITS.waitMs.nextBytes,
    );
    chunks
      .next()
      .then(resolve, (cause: unknown) => reject(new WatchbillError("unavailable", BROKEN, { cause })))
      .finally(() => clearTimeout(timer));
  });
}

/** Read only on demand. Unlike `Readable.toWeb`, a reader that gives up leaves the socket open for the refusal. */
export function bodyOf(incoming: IncomingMessage): ReadableStream<Uint8Array> {
  const chunks: AsyncIterator<Buffer> = incoming.iterator({ destroyOnReturn: false });
  async function pull(controller: ReadableStreamDefaultController<Uint8Array>): Promise<void> {
    const { done, value } = await nextOrStall(chunks);
    if (discarded.has(incoming)) throw new WatchbillError("unavailable", BROKEN);
    if (done) controller.close();
    else controller.enqueue(value);
  }
  return new ReadableStream({ pull }, { highWaterMark: 0 });
}

export function isStillSending({ complete, headers }: IncomingMessage): boolean {
  return !complete && (Number(headers["content-length"]) > 0 || "transfer-encoding" in headers);
}

/**
 * Throws the rest of a body away, and hangs up on one that goes on for too long. Closing a socket with bytes
 * unread resets it, and the client then loses an answer that it had not read yet.
 */
export async function discardRest(incoming: IncomingMessage): Promise<void> {
  discarded.add(incoming);
  const drain = (): void => {
    while (incoming.read() !== null);
  };
  const timer = setTimeout(() => incoming.socket.destroy(), LIMITS.waitMs.afterRefusal).unref();
  incoming.on("readable", drain);
  drain();
  await finished(incoming).catch(() => {});
  clearTimeout(timer);
}
