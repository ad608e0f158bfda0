import { type Entry, entry, type Rank } from "../brief/entry";
import type { FiledMail } from "../evidence";
import { inline, line, word } from "../text/quote";

const FIRST_FILES = 5;
const MAX_PATH = 1000;

function rankOf({ mail }: FiledMail, place: number): Rank {
  if (place >= FIRST_FILES) return mail.taskState ? "detail" : "background";
  return mail.taskState ? "essential" : "useful";
}

/** Read or not: having read a body is worth nothing once a compaction has dropped it. */
export function workFileEntries(files: readonly FiledMail[] = []): Entry[] {
  return files.map((file, place) => {
    const { taskState, from, subject } = file.mail;
    const what = `${taskState ? `task (${taskState})` : "message"} from ${word(`@${from}`)}`;
    return entry("files", rankOf(file, place), `- ${what}, ${inline(subject)}: ${line(file.path, MAX_PATH)}`);
  });
}
