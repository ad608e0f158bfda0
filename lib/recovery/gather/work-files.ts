import type { Reader } from "@/lib/db/types";
import { workFilesOf } from "@/lib/work-files/paths";
import type { FiledMail, SeatRecord } from "../evidence";
import { mailOf } from "./mail";

const MAX_FILES = 20;
const UNFINISHED = ["Submitted", "Working", "InputRequired"];

/** The files of the tasks that are the seat's or may become so, then those of its recent direct mail. */
export async function readWorkFiles(
  db: Reader,
  seatId: string,
  { unread, readSince, commitments }: SeatRecord,
  now: Date,
): Promise<FiledMail[]> {
  const recent = [...unread, ...readSince];
  const taskIds = [
    ...commitments.filter(({ kind }) => kind === "task").map(({ messageId }) => messageId),
    ...recent.filter(({ taskState }) => UNFINISHED.includes(taskState ?? "")).map(({ id }) => id),
  ];
  const tasks =
    taskIds.length === 0
      ? []
      : await db.message.findMany({
          where: { id: { in: taskIds }, OR: [{ taskAssigneeId: seatId }, { taskAssigneeId: null }] },
        });
  const mails = [
    ...tasks.sort((a, b) => b.seq - a.seq).map((task) => mailOf(task, now)),
    ...recent.filter(({ taskState, broadcast }) => !taskState && !broadcast).sort((a, b) => b.seq - a.seq),
  ];
  const paths = await workFilesOf(
    db,
    seatId,
    mails.map(({ seq }) => seq),
  );
  return mails
    .flatMap((mail) => {
      const path = paths.get(mail.seq);
      return path ? [{ mail, path }] : [];
    })
    .slice(0, MAX_FILES);
}
