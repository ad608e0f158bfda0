import type { Runtime } from "@/lib/core/context";
import { groupBy } from "@/lib/core/group";
import type { Reader, Tx } from "@/lib/db/types";
import { AT_WORK_MS, type Editor, standingEdits } from "./edits";
import { type SharedFile, tellSharedFiles } from "./notices";
import type { Survey } from "./survey";

type Untold = SharedFile & { editor: Editor };

/** Seats in a collision have been told more than this already. */
function collide({ groups }: Survey, ...seatIds: string[]): boolean {
  return groups.some(({ colliding }) => seatIds.every((id) => colliding.some(({ seat }) => seat.id === id)));
}

/** The files that a session and another seat of its project have both just edited, and it has not been told of. */
export async function untoldFiles(db: Reader, survey: Survey, now: Date): Promise<Untold[]> {
  const { editors, claims, seats } = survey;
  if (editors.length < 2) return [];
  // Folders without a repository share a project, and nothing else.
  const loose = (await db.project.findUnique({ where: { key: "default" }, select: { id: true } }))?.id;
  const claimsBySeat = groupBy(claims, ({ seatId }) => seatId);
  const touches = editors.flatMap((editor) => {
    const { projectId, seatId, checkoutDir } = editor;
    const place = projectId === loose ? `${seats.get(seatId)?.host}:${checkoutDir}` : projectId;
    return standingEdits(editor, claimsBySeat.get(seatId) ?? [])
      .filter(({ at }) => now.getTime() - at < AT_WORK_MS)
      .map(({ path }) => ({ editor, path, file: `${place}\n${path}` }));
  });
  const shared = [...groupBy(touches, ({ file }) => file).values()].filter((all) => all.length > 1).flat();
  if (shared.length === 0) return [];

  const rows = await db.sharedFile.findMany({
    where: { sessionId: { in: [...new Set(shared.map(({ editor }) => editor.id))] } },
  });
  const told = new Set(rows.map(({ sessionId, path }) => `${sessionId}\n${path}`));
  return shared
    .filter(({ editor, path }) => !told.has(`${editor.id}\n${path}`))
    .map(({ editor, path, file }) => {
      const others = shared
        .filter((other) => other.file === file)
        .map((other) => other.editor.seatId)
        .filter((seatId) => seatId !== editor.seatId && !collide(survey, seatId, editor.seatId));
      return { editor, path, others: others.flatMap((id) => seats.get(id)?.name ?? []) };
    })
    .filter(({ others }) => others.length > 0);
}

export async function tellUntoldFiles(tx: Tx, ctx: Runtime, untold: readonly Untold[]): Promise<void> {
  for (const [{ id: sessionId, seatId }, files] of groupBy(untold, ({ editor }) => editor)) {
    const paths = new Set(files.map(({ path }) => path));
    await tx.sharedFile.createMany({ data: [...paths].map((path) => ({ sessionId, path, at: ctx.now() })) });
    await tellSharedFiles(tx, ctx, seatId, files);
  }
}
