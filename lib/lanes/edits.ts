import { fromJson } from "@/lib/db/json";
import type { LaneClaim, Prisma, Reader } from "@/lib/db/types";
import type { Edit } from "@/lib/ingest/fold/work";
import { covers, isHeld } from "./in-force";

/** A session that has been silent for longer is not in anybody's way, unless it has claimed the lane. */
export const AT_WORK_MS = 30 * 60_000;

const FIELDS = {
  id: true,
  seatId: true,
  projectId: true,
  cwd: true,
  checkoutDir: true,
  laneRepo: true,
  laneNumber: true,
  laneBranch: true,
  laneSince: true,
  lastActivityAt: true,
  edits: true,
} as const satisfies Prisma.SessionSelect;
type Row = Prisma.SessionGetPayload<{ select: typeof FIELDS }>;

/** Its edits are those inside its checkout, by their path from there, oldest first. */
export type Editor = Omit<Row, "edits"> & { edits: Edit[] };

const NESTED_WORKTREE = /^\.(?:claude\/)?worktrees\/[^/]+\//;

function pathWithin(path: string, dirs: readonly (string | null)[]): string | null {
  const file = path.replaceAll("\\", "/");
  const roots = dirs.flatMap((dir) => (dir ? `${dir.replaceAll("\\", "/").replace(/\/$/, "")}/` : []));
  const root = roots.find((each) => file.startsWith(each));
  return root ? file.slice(root.length).replace(NESTED_WORKTREE, "") : null;
}

/** The sessions that are at work and have edited something. */
export async function readEditors(db: Reader, now: Date): Promise<Editor[]> {
  const since = new Date(now.getTime() - AT_WORK_MS);
  const rows = await db.session.findMany({
    where: { role: "main", activity: { not: "ended" }, lastActivityAt: { gt: since } },
    select: FIELDS,
    orderBy: [{ startedAt: "asc" }, { id: "asc" }],
  });
  const editors = rows.map((row) => ({
    ...row,
    edits: (fromJson<Edit[] | null>(row.edits) ?? []).flatMap((edit) => {
      const path = pathWithin(edit.path, [row.checkoutDir, row.cwd]);
      return path ? { ...edit, path } : [];
    }),
  }));
  return editors.filter(({ edits }) => edits.length > 0);
}

/** Without those made for a lane that the seat has since released or handed on. */
export function standingEdits({ edits }: Editor, claims: readonly LaneClaim[]): Edit[] {
  return edits.filter(({ lane }) => !lane || !claims.some((claim) => !isHeld(claim) && covers(claim, lane)));
}

/** Going on with a lane that was given up does not take it back. Being put on it afresh, and editing, does. */
export function hasRetaken(editor: Editor, givenUp: LaneClaim): boolean {
  const { laneSince, edits } = editor;
  if (!laneSince || !givenUp.endedAt || laneSince <= givenUp.endedAt) return false;
  return edits.some(({ at, lane }) => at >= laneSince.getTime() && lane && covers(givenUp, lane));
}
