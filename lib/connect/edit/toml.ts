import { type AST, getStaticTOMLValue, ParseError, parseTOML } from "toml-eslint-parser";
import type { Json, JsonObject } from "@/lib/core/json";
import type { Draft } from "./draft";

type TomlPath = readonly string[];
export type TomlValues = Readonly<Record<string, string | readonly string[]>>;

/** The parser's own message would point at nothing that a person can see. */
function unseenCharacter(text: string, index: number): string | null {
  if (/\r(?!\n)/.test(text)) return "a line ends in CR alone, where TOML needs LF or CRLF";
  return /[^\S \t\r\n]/.test(text.charAt(index)) ? "there is a no-break or other special space" : null;
}

function parse(draft: Draft): AST.TOMLProgram {
  try {
    return parseTOML(draft.text, { tomlVersion: "1.1" });
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    // That something is missing is noticed only at the next word, which may be lines later.
    const before = draft.blankBefore(error.index);
    const lacking =
      draft.text[before - 1] === "=" ||
      /^(?:unterminated|unspecified|expected|the key,)/i.test(error.message);
    const problem = unseenCharacter(draft.text, error.index) ?? error.message.toLowerCase();
    throw draft.fault(lacking ? before : error.index, `${problem}. Mend the file.`);
  }
}

const keysOf = (key: AST.TOMLKey): string[] =>
  key.keys.map((part) => (part.type === "TOMLBare" ? part.name : part.value));

const startsWith = (path: TomlPath, prefix: TomlPath): boolean =>
  prefix.every((step, index) => path[index] === step);

function tablesBelow(draft: Draft, path: TomlPath): AST.TOMLTable[] {
  return parse(draft).body[0].body.flatMap((node) =>
    node.type === "TOMLTable" && startsWith(keysOf(node.key), path) ? node : [],
  );
}

export function tableAt(draft: Draft, path: TomlPath): AST.TOMLTable | undefined {
  return tablesBelow(draft, path).find((table) => table.key.keys.length === path.length);
}

export function tomlValueAt(draft: Draft, path: TomlPath): Json | undefined {
  const root = getStaticTOMLValue(parse(draft)) as Json;
  return path.reduce<Json | undefined>((value, step) => (value as JsonObject | undefined)?.[step], root);
}

/** A `key = value` line that defines the table or one above it, and so rules out a header for it. */
function inlineDefinition(draft: Draft, path: TomlPath): AST.TOMLKeyValue | undefined {
  return parse(draft)
    .body[0].body.flatMap((node) => {
      const above = node.type === "TOMLTable" ? keysOf(node.key) : [];
      if (above.length >= path.length) return [];
      return (node.type === "TOMLTable" ? node.body : [node]).filter((pair) => {
        const full = [...above, ...keysOf(pair.key)];
        return startsWith(full, path) || startsWith(path, full);
      });
    })
    .at(0);
}

function lineEnd({ text }: Draft, offset: number): number {
  const rest = text.slice(offset).search(/[\r\n]/);
  return rest < 0 ? text.length : offset + rest;
}

/** A JSON string is a TOML string too. */
const literal = (value: string | readonly string[]): string =>
  typeof value === "string" ? JSON.stringify(value) : `[${value.map(literal).join(", ")}]`;

/** Adds the table at the end if need be. Keys that the user added to it stay. `path` needs no quotes. */
export function setTable(draft: Draft, path: TomlPath, values: TomlValues): void {
  const at = path.join(".");
  const inline = inlineDefinition(draft, path);
  if (inline) {
    throw draft.fault(inline.range[0], `[${at}] cannot stand beside this line. Write it as a [table].`);
  }
  if (!tableAt(draft, path)) {
    const end = draft.text.length;
    const ended = end === 0 || draft.text.endsWith("\n");
    draft.splice(end, end, ended ? `${end > 0 ? "\n" : ""}[${at}]\n` : `\n\n[${at}]`);
  }
  for (const [key, value] of Object.entries(values)) {
    if (JSON.stringify(tomlValueAt(draft, [...path, key])) === JSON.stringify(value)) continue;
    const table = tableAt(draft, path) as AST.TOMLTable;
    const old = table.body.find((pair) => keysOf(pair.key).join(".") === key)?.value;
    const end = lineEnd(draft, table.range[1]);
    if (old) draft.splice(...old.range, literal(value));
    else draft.splice(end, end, `\n${key} = ${literal(value)}`);
    const change = { at, added: `${key} = ${literal(value)}`, removed: old && "(the earlier value)" };
    draft.note(old?.range[0] ?? end + draft.eol.length, change);
  }
  parse(draft);
}

function cutTable(draft: Draft, table: AST.TOMLTable): void {
  const { text, eol } = draft;
  const [start, end] = [table.range[0], lineEnd(draft, table.range[1])];
  const blank = draft.blankBefore(start);
  // The blank line before it goes too, or at the top of the file the one after it.
  if (blank === 0) draft.splice(0, text.length - text.slice(end).trimStart().length);
  else if (text.endsWith(eol + eol, start)) draft.splice(start - 2 * eol.length, end);
  else draft.splice(lineEnd(draft, blank), end);
}

/** Removes the table with those below it, and any header above it that then heads nothing. */
export function removeTable(draft: Draft, path: TomlPath, label: string): void {
  const tables = tablesBelow(draft, path);
  if (!tables[0]) return;
  draft.note(tables[0].range[0], { at: path.join("."), removed: label });
  for (const table of tables.reverse()) cutTable(draft, table);
  for (let depth = path.length - 1; depth > 0; depth--) {
    const [only, ...others] = tablesBelow(draft, path.slice(0, depth));
    if (only?.key.keys.length === depth && only.body.length + others.length === 0) cutTable(draft, only);
  }
}
