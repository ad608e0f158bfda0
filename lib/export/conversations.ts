import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { recordChange } from "@/lib/changes/record";
import type { Runtime } from "@/lib/core/context";
import type { FoldState } from "@/lib/ingest/fold/state";

/** Less than a hook waits for an answer. */
const WAIT_MS = 1500;
const LOOK_MS = 50;

export function conversationsFolder({ home }: Pick<Runtime, "home">, seatName: string): string {
  return join(home, "seats", seatName.replace(/[\\/]|^\./g, "_"), "conversations");
}

/** For a session that is about to compact: has the collector write its file, if its seat keeps them, and waits for that. */
export async function keepConversation(runtime: Runtime, sessionId: string): Promise<void> {
  const db = runtime.store.read;
  const seat = { conversationsSince: { not: null } };
  const archive = await db.archive.findFirst({
    where: { sessionId, session: { seat } },
    include: { session: { select: { seatId: true } } },
  });
  if (!archive?.fold) return;
  const { items: dueTo }: FoldState = JSON.parse(archive.fold);
  await runtime.store.write(async (tx) => {
    await tx.conversation.upsert({
      where: { sessionId },
      create: { sessionId, dueTo, paths: [] },
      update: { dueTo },
    });
    await recordChange(tx, runtime, "transcript", archive.session.seatId);
  });
  for (let waited = 0; waited < WAIT_MS; waited += LOOK_MS) {
    if ((await db.conversation.count({ where: { sessionId, answered: dueTo } })) > 0) return;
    await sleep(LOOK_MS);
  }
}
