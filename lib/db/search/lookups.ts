import type { Dialect } from "../types";
import type { Bind, Needle } from "./types";

export type Part = "shared" | "thought";

/** The pieces of a query for the rows of Memory, as `m`, that hold a needle. */
export interface Lookup {
  from: string;
  where: string;
  /** The name for the row's key by which the scan can stop at a limit. */
  key: string;
}

/** The characters that are indexed one by one, in a run no longer than PostgreSQL keeps in one piece. */
const CJK = /^[\u3005\u3041-\u3096\u30a1-\u30fa\u30fc\u3400-\u4db5\u4e00-\u9fcc\uac00-\ud7a3]{1,16}$/;

const IN_TABLE = { from: `"Memory" m`, key: `m."seq"` };

/** Any of the phrases may match. */
type PhraseLookup = (unit: "words" | "characters", phrases: string[], part: Part, bind: Bind) => Lookup;

const PHRASE: Record<Dialect, PhraseLookup> = {
  sqlite(unit, phrases, part, bind) {
    const index = unit === "words" ? `"MemoryIndex"` : `"MemoryCharacters"`;
    const any = phrases.map((text) => `"${text.replaceAll('"', '""')}"`).join(" OR ");
    return {
      // A cross join makes SQLite walk the term's rows, not the whole project's.
      from: `${index} i CROSS JOIN "Memory" m ON m."seq" = i.rowid`,
      where: `${index} MATCH ${bind(`${part}: (${any})`)}`,
      key: "i.rowid",
    };
  },
  postgres(unit, phrases, part, bind) {
    const any = phrases.map((text) => `phraseto_tsquery('watchbill', watchbill_${unit}(${bind(text)}))`);
    return {
      ...IN_TABLE,
      where: `m."seq" IN (SELECT "seq" FROM "MemoryIndex" WHERE "thought" = ${part === "thought"}
        AND "words" @@ (${any.join(" || ")}))`,
    };
  },
};

/** For the scripts that no index holds, such as Arabic and Thai. It reads every memory in scope. */
function scan(dialect: Dialect, text: string, part: Part, bind: Bind): Lookup {
  const position = dialect === "sqlite" ? "instr" : "strpos";
  const columns = part === "thought" ? ["thought"] : ["prompt", "response", "files"];
  const tests = columns.map((column) => `${position}(CAST(m."${column}" AS TEXT), ${bind(text)}) > 0`);
  return { ...IN_TABLE, where: `(${tests.join(" OR ")})` };
}

export function lookupOf(dialect: Dialect, needle: Needle, part: Part, bind: Bind): Lookup {
  if ("words" in needle)
    return PHRASE[dialect]("words", [needle.words.join(" "), ...(needle.forms ?? [])], part, bind);
  return CJK.test(needle.substring)
    ? PHRASE[dialect]("characters", [[...needle.substring].join(" ")], part, bind)
    : scan(dialect, needle.substring, part, bind);
}
