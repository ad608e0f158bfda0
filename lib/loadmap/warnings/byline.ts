import { objectOf, textOf } from "@/lib/harnesses/fields";
import type { MappedFile } from "../model";
import { safeLine } from "../survey";
import { frontMatterOf } from "../text/front-matter";
import { proseOf } from "../text/lines";
import { isFirstPerson } from "./wording";

const AUTHOR_FIELDS = ["author", "seat", "written_by", "writtenBy", "by", "agent"];
const SIGNED =
  /^[\s>*_(#-]*(?:(?:author|seat)[*_]*:|(?:written|noted|recorded|notes?) by:?|notes? from(?= @| seat | \S+$))[\s*_]*(?:seat )?@?([\p{L}\p{N}][\p{L}\p{N}_-]*)/iu;
const SIGNATURE = /^(?:—|--)\s*@?(\p{L}[\p{L}\p{N}_-]*)$/u;
/** What stands where a name would, as in "notes from the deploy" or "written by hand", and names no seat. */
const NOBODY =
  /^(?:the|an?|this|that|my|our|me|us|hand|today|yesterday|last|user|agent|assistant|unknown|\d[\d-]*)$/i;

/** For a note that speaks in the first person and says who wrote it, by name or by session. */
export function bylineOf(text: string): MappedFile["byline"] {
  const lines = proseOf(text);
  const spoken = lines.find((line) => isFirstPerson(line.text));
  if (!spoken) return undefined;
  const { fields: top } = frontMatterOf(text);
  const fields = { ...objectOf(top.metadata), ...top };
  const author = [
    ...AUTHOR_FIELDS.map((field) => textOf(fields[field]).replace(/^@/, "")),
    ...[...lines.slice(0, 5), ...lines.slice(-2)].map((line) => SIGNED.exec(line.text)?.[1]),
    SIGNATURE.exec(lines.at(-1)?.text ?? "")?.[1],
  ].find((name) => name && !NOBODY.test(name));
  const sessionId = textOf(fields.originSessionId);
  if (!author && !sessionId) return undefined;
  return {
    author: author ? safeLine(author, 80) : null,
    sessionId: safeLine(sessionId, 200) || null,
    line: spoken.number,
    quote: safeLine(spoken.text),
  };
}
