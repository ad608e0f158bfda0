import { queueOf } from "@/lib/actions/session-queue";
import type { Context } from "@/lib/core/context";
import { plural } from "@/lib/core/text";
import type { Reader } from "@/lib/db/types";
import type { Target } from "@/lib/recovery/gather/subject";
import { CAUTION, sortFor, unreadFor } from "@/lib/recovery/mail-news";
import { block, inline, word } from "@/lib/recovery/text/quote";
import type { Sorted } from "@/lib/recovery/triage/triage";
import { workFilesOf } from "@/lib/work-files/paths";

export interface Letters {
  text: string;
  /** The messages whose bodies the text holds whole. */
  redirects: number[];
  others: number[];
  lastSeq: number;
}

const MAX_LETTERS = 40;
const OPENING = `Watchbill: your mail, oldest first. ${CAUTION}`;
/** For the line that counts the rest. */
const CLOSING_BYTES = 100;

function headOf({ mail, class: sort }: Sorted, file: string | undefined): string {
  const marks = [
    sort === "redirect" && "a redirect",
    mail.priority === "high" && "high priority",
    mail.broadcast && "to everyone",
    mail.taskState === "Submitted" && "a task: answer with transition_task",
  ].filter(Boolean);
  const from = `${mail.id} from ${word(`@${mail.from}`)}${marks.length > 0 ? ` (${marks.join(", ")})` : ""}`;
  return `${from}. Subject: ${inline(mail.subject, 120)}${file ? ` Also kept in ${inline(file, 500)}` : ""}`;
}

/** Each is named before any is quoted, and none is quoted after one that did not fit, so that they are read in order. */
function layOut(
  sorted: readonly Sorted[],
  files: Map<number, string>,
  maxBytes: number,
): { parts: string[]; whole: Sorted[] } {
  const parts: string[] = [];
  const whole: Sorted[] = [];
  let room = maxBytes - Buffer.byteLength(OPENING) - CLOSING_BYTES;
  const fits = (text: string, inPlaceOf: string = ""): boolean => {
    const left =
      room - Buffer.byteLength(`\n${text}`) + (inPlaceOf ? Buffer.byteLength(`\n${inPlaceOf}`) : 0);
    if (left >= 0) room = left;
    return left >= 0;
  };
  const heads = sorted.map((each) => headOf(each, files.get(each.mail.seq)));
  for (const head of heads) {
    const short = `${head} Open it with get_message.`;
    if (!fits(short)) break;
    parts.push(short);
  }
  for (const [index, each] of sorted.slice(0, parts.length).entries()) {
    const quoted = `${heads[index]}\n${block(each.mail.body)}`;
    if (!fits(quoted, parts[index])) break;
    parts[index] = quoted;
    whole.push(each);
  }
  return { parts, whole };
}

/** False for a wake that only brings a request, as that of a red or benched seat does. */
export async function isForMail(db: Reader, id: string): Promise<boolean> {
  return (await db.dispatch.count({ where: { id, mailSeq: { gt: 0 } } })) > 0;
}

/**
 * The mail that a wake was for, or before a compaction all that is unread, with any redirect that the session has
 * not been told of. Null if there is none. Marks nothing.
 */
export async function wakeLetters(
  ctx: Context,
  target: Target,
  toldMail: number,
  maxBytes: number,
): Promise<Letters | null> {
  const db = ctx.store.read;
  const unread = await unreadFor(ctx, target, 0);
  const { compaction } = await queueOf(db, ctx, target.seatId, target.sessionId);
  const waking = new Set(unread.flatMap(({ mail, wakes }) => (wakes || compaction ? mail.seq : [])));
  if (waking.size === 0) return null;

  const fresh = unread.flatMap(({ mail }) => (waking.has(mail.seq) || mail.seq > toldMail ? mail : []));
  const sorted = (await sortFor(ctx, target, fresh))
    .filter((each) => waking.has(each.mail.seq) || each.class === "redirect")
    .sort((a, b) => a.mail.seq - b.mail.seq)
    .slice(0, MAX_LETTERS);
  const files = await workFilesOf(
    db,
    target.seatId,
    sorted.map(({ mail }) => mail.seq),
  );
  const { parts, whole } = layOut(sorted, files, maxBytes);
  const rest = unread.length - parts.length;
  const closing =
    rest > 0 ? [`${plural(rest, "more message")} unread. Call list_messages with status unread.`] : [];
  const seqsOf = (redirect: boolean): number[] =>
    whole.flatMap((each) => ((each.class === "redirect") === redirect ? each.mail.seq : []));
  return {
    text: [OPENING, ...parts, ...closing].join("\n"),
    redirects: seqsOf(true),
    others: seqsOf(false),
    lastSeq: Math.max(toldMail, unread.at(-1)?.mail.seq ?? 0),
  };
}
