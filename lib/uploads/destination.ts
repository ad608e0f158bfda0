import type { Destination } from "@/lib/collector/feed";
import { ownStore } from "@/lib/collector/own-store";
import type { Context } from "@/lib/core/context";
import { fromJson } from "@/lib/db/json";
import { addProblems, noProblems, type Problems } from "@/lib/transcripts/problems";
import type { Spooled } from "./spool";
import type { UploadedSession } from "./views";

/**
 * Uploads are the sessions of a machine of their own, which has no collector. So they join no working seat, and
 * nothing ever runs git, reads or writes in a folder that one names. No real host has a space in its name.
 */
const UPLOAD_HOST = "uploaded files";

const SESSION = { id: true, title: true, seat: { select: { name: true, host: true } } } as const;

export interface UploadDestination extends Destination {
  /** What has come of the batches so far. */
  results(): Promise<{ sessions: UploadedSession[]; problems: Problems }>;
}

export function uploadDestination(ctx: Context, file: Spooled): UploadDestination {
  const db = ctx.store.read;
  const store = ownStore({ ...ctx, caller: { kind: "machine", name: ctx.caller.name, host: UPLOAD_HOST } });
  const added = new Map<string, number>();
  const refused = new Map<string, UploadedSession>();
  const sourceOf = (path: string): string =>
    `upload:${file.digest.slice(0, 16)}${path.slice(file.path.length)}`;

  return {
    async progress(path) {
      const source = sourceOf(path);
      added.set(source, added.get(source) ?? 0);
      return store.progress(source);
    },
    async send(batch) {
      const path = sourceOf(batch.path);
      if (batch.opening) {
        const { harness, sessionId: externalId } = batch.opening;
        const known = await db.session.findFirst({ where: { harness, externalId }, select: SESSION });
        if (known && known.seat.host !== UPLOAD_HOST)
          refused.set(path, { ...known, seat: known.seat.name, added: 0, refused: true });
      }
      if (refused.has(path)) return { taken: true, added: 0 };
      const receipt = await store.send({ ...batch, path });
      added.set(path, (added.get(path) ?? 0) + receipt.added);
      return receipt;
    },
    async results() {
      const sessions = [...refused.values()];
      let problems = noProblems();
      for (const [path, count] of added) {
        const source = await db.source.findUnique({
          where: { host_path: { host: UPLOAD_HOST, path } },
          select: { problems: true, session: { select: SESSION } },
        });
        if (!source || refused.has(path)) continue;
        sessions.push({ ...source.session, seat: source.session.seat.name, added: count, refused: false });
        problems = addProblems(problems, fromJson<Problems>(source.problems));
      }
      return { sessions, problems };
    },
  };
}
