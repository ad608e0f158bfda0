import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { asSystem, type Context, type Runtime } from "@/lib/core/context";
import { openRuntime } from "@/lib/core/open-runtime";
import type { Seat } from "@/lib/db/types";
import { listMessages } from "@/lib/mail/list";
import { listThreads } from "@/lib/mail/threads/list";
import { insertSeat } from "@/tests/support/rows";
import { median, type Result } from "../result";

const SEATS = 50;
const [SMALL, LARGE] = [2000, 100_000];
const PER_WRITE = 2000;
const RUNS = 7;
const TARGET_MS = 250;

/** Threads of four, a task in 500, and one in a hundred unread. The last seat gets only the first message. */
async function addMail(runtime: Runtime, seats: readonly Seat[], from: number, to: number): Promise<void> {
  const seatAt = (n: number): Seat => seats[n % (SEATS - 1)] as Seat;
  const sentAt = runtime.now();
  for (let start = from; start < to; start += PER_WRITE) {
    const seqs = Array.from({ length: PER_WRITE }, (_, n) => start + n + 1);
    await runtime.store.write(async (tx) => {
      await tx.message.createMany({
        data: seqs.map((seq) => ({
          ...{ seq, id: `MESSAGE:${seq}`, threadId: `thread-${Math.floor(seq / 40)}-${seq % 10}`, sentAt },
          ...{ projectId: seatAt(seq).projectId, senderKind: "seat", senderId: seatAt(seq).id },
          ...{ senderName: seatAt(seq).name, address: `@${seatAt(seq + 1).name}`, priority: "normal" },
          ...{
            subject: `Note ${seq}`,
            body: "The retry test fails on shard 3. ".repeat(15),
            tags: [],
            refs: [],
          },
          taskState: seq % 500 === 0 ? "Submitted" : null,
        })),
      });
      await tx.delivery.createMany({
        data: seqs.map((seq) => ({
          messageSeq: seq,
          recipientId: (seq === 1 ? (seats.at(-1) as Seat) : seatAt(seq + 1)).id,
          readAt: seq % 100 === 0 ? null : sentAt,
        })),
      });
    });
  }
}

async function timeEach(lists: Record<string, () => Promise<unknown>>): Promise<number[]> {
  const medians: number[] = [];
  for (const list of Object.values(lists)) {
    const times: number[] = [];
    while (times.length < RUNS) {
      const start = performance.now();
      await list();
      times.push(performance.now() - start);
    }
    medians.push(median(times));
  }
  return medians;
}

export async function benchLargeRecord(): Promise<Result[]> {
  const home = mkdtempSync(join(tmpdir(), "watchbill-bench-"));
  const { runtime } = await openRuntime({ HOME: home });
  try {
    const seats: Seat[] = [];
    while (seats.length < SEATS) seats.push(await insertSeat(runtime, `seat-${seats.length}`));
    const { id, name } = seats[0] as Seat;
    const reader = asSystem(runtime);
    const agent: Context = { ...runtime, caller: { kind: "seat", id, name, sessionId: null } };
    const lists = {
      "the team's threads": () => listThreads(reader, {}),
      "the team's unread threads": () => listThreads(reader, { box: "unread" }),
      "the team's tasks": () => listThreads(reader, { box: "tasks" }),
      "a busy seat's threads": () => listThreads(reader, { of: name }),
      "a silent seat's threads": () => listThreads(reader, { of: `seat-${SEATS - 1}` }),
      "an agent's unread mail": () => listMessages(agent, { status: "unread" }),
      "an agent's inbox": () => listMessages(agent, {}),
    };
    await addMail(runtime, seats, 0, SMALL);
    const small = await timeEach(lists);
    await addMail(runtime, seats, SMALL, LARGE);
    const large = await timeEach(lists);
    return Object.keys(lists).map((list, index) => {
      const [now = Number.NaN, before = Number.NaN] = [large[index], small[index]];
      return {
        name: `listing ${list} among ${LARGE.toLocaleString("en-US")} messages`,
        measured: `median ${now.toFixed(0)} ms; ${(now / before).toFixed(1)}x the same among ${SMALL.toLocaleString("en-US")}`,
        target: `within ${TARGET_MS} ms`,
        met: now <= TARGET_MS,
      };
    });
  } finally {
    await runtime.store.close();
    rmSync(home, { recursive: true, force: true });
  }
}
