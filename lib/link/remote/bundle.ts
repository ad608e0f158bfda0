import type { Batch, Receipt } from "@/lib/ingest/batch";
import type { Call } from "../link";
import { Offline } from "./faults";

export const MAX_BUNDLED = 200;
/** In characters, so that a bundle stays within an ordinary request however it is escaped and encoded. */
const MAX_SIZE = { batch: 32 * 1024, bundle: 400 * 1024 };
/** What a batch weighs beside its records. */
const ENVELOPE = 1000;
const GATHER_MS = 10;
const AT_ONCE = 2;

type SendBatch = (batch: Batch) => Promise<Receipt>;

interface Waiting {
  batch: Batch;
  size: number;
  settle(receipt: Receipt | Promise<Receipt>): void;
}

export const sizeOf = ({ records }: Batch): number =>
  records.reduce((sum, record) => sum + record.length, ENVELOPE);

/** Sends the small batches that come up together in one request, which costs both sides far less than one each. */
export function bundling(call: Call, alone: SendBatch): SendBatch {
  const waiting: Waiting[] = [];
  let underWay = 0;
  let gathering = false;

  /** Whatever fails in a bundle goes again by itself, so that one bad batch does not take the others with it. */
  async function send(bundle: readonly Waiting[]): Promise<void> {
    const batches = bundle.map(({ batch }) => batch);
    try {
      const { receipts } = batches.length > 1 ? await call("batches", { batches }) : { receipts: [] };
      for (const [index, { batch, settle }] of bundle.entries()) settle(receipts[index] ?? alone(batch));
    } catch (error) {
      for (const { batch, settle } of bundle)
        settle(error instanceof Offline ? Promise.reject(error) : alone(batch));
    }
  }

  function sendWaiting(): void {
    while (waiting.length > 0 && underWay < AT_ONCE) {
      let [count, size] = [0, 0];
      for (; count < Math.min(waiting.length, MAX_BUNDLED) && size < MAX_SIZE.bundle; count++)
        size += waiting[count]?.size ?? 0;
      underWay++;
      void send(waiting.splice(0, count)).then(() => {
        underWay--;
        sendWaiting();
      });
    }
  }

  function gather(): void {
    if (gathering) return;
    gathering = true;
    setTimeout(() => {
      gathering = false;
      sendWaiting();
    }, GATHER_MS);
  }

  return (batch) => {
    const size = sizeOf(batch);
    if (size > MAX_SIZE.batch) return alone(batch);
    gather();
    return new Promise((settle) => waiting.push({ batch, size, settle }));
  };
}
