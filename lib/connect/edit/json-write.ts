import { createScanner, getNodeValue, type Node } from "jsonc-parser";
import type { Json } from "@/lib/core/json";
import type { Draft } from "./draft";
import { type JsonPath, listAt, nameOf, nodeAt, rootOf, walk } from "./json-read";

// jsonc-parser's own `modify` reformats the neighbouring lines and drops their comments.

const endOf = (node: Node): number => node.offset + node.length;

function commaAfter({ text }: Draft, node: Node): number | null {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  // JSON5 has more kinds of white space than the scanner knows.
  while (/\s/.test(text[scanner.getTokenOffset()] ?? "")) {
    scanner.setPosition(scanner.getTokenOffset() + 1);
    scanner.scan();
  }
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : null;
}

function indentAt({ text, eol }: Draft, offset: number): string {
  const lineStart = text.lastIndexOf(eol.slice(-1), offset) + 1;
  return /^[ \t]*/.exec(text.slice(lineStart, offset))?.[0] ?? "";
}

/** One level of the file's indentation. Empty for a file written on one line. */
function indentUnit(draft: Draft): string {
  const first = rootOf(draft)?.children?.[0];
  if (!first) return "  ";
  return /[\r\n]/.test(draft.text.trim()) ? indentAt(draft, first.offset) || "  " : "";
}

function addMember(draft: Draft, parent: Node, key: string | number, value: Json): void {
  const last = parent.children?.at(-1);
  const close = endOf(parent) - 1;
  const at = draft.blankBefore(close);
  const spansLines = /[\r\n]/.test(draft.text.slice(at, close));
  const unit = last && !spansLines ? "" : indentUnit(draft);
  const label = typeof key === "string" ? `${JSON.stringify(key)}: ` : "";
  const member = label + JSON.stringify(value, null, unit);
  const outer = indentAt(draft, spansLines ? close : parent.offset);
  const comma = last && commaAfter(draft, last) !== null ? "," : "";
  if (unit) {
    const closing = spansLines ? "" : `\n${outer}`;
    draft.splice(at, at, `\n${member}${comma}`.replaceAll("\n", `\n${outer}${unit}`) + closing);
  } else draft.splice(at, at, `${last ? " " : ""}${member}${comma}`);
  if (last && !comma) draft.splice(endOf(last), endOf(last), ",");
}

/** Makes the objects and lists on the way. Nothing changes if the value is there already. */
export function setValue(draft: Draft, path: JsonPath, value: Json): void {
  if (!rootOf(draft)) {
    const midLine = draft.text.trim() !== "" && !draft.text.endsWith(draft.eol);
    draft.splice(draft.text.length, draft.text.length, midLine ? "\n{}\n" : "{}\n");
  }
  const nodes = walk(draft, path);
  const [key, ...below] = path.slice(nodes.length - 1);
  const node = nodes.at(-1) as Node;
  const change = { at: nameOf(path), added: JSON.stringify(value) };
  if (key !== undefined) {
    const nest = (inner: Json, step: string | number): Json =>
      typeof step === "string" ? { [step]: inner } : [inner];
    addMember(draft, node, key, below.reduceRight(nest, value));
    draft.note(nodeAt(draft, path)?.offset ?? 0, change);
  } else if (JSON.stringify(getNodeValue(node)) !== JSON.stringify(value)) {
    draft.note(node.offset, { ...change, removed: "(the earlier value)" });
    draft.splice(node.offset, endOf(node), JSON.stringify(value));
  }
  rootOf(draft);
}

export function appendValue(draft: Draft, path: JsonPath, value: Json): void {
  setValue(draft, [...path, listAt(draft, path).length], value);
}

function cutMember(draft: Draft, value: Node): void {
  const member = value.parent?.type === "property" ? value.parent : value;
  const siblings = member.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(member) - 1];
  const ownComma = commaAfter(draft, member);
  const comma = ownComma ?? (previous && commaAfter(draft, previous));
  if (ownComma !== null) draft.splice(ownComma, ownComma + 1);
  // Joining two lines could pull what follows into a comment on the first.
  const start = draft.blankBefore(member.offset);
  const endsLine = /^[ \t]*[\r\n]/.test(draft.text.slice(endOf(member), endOf(member) + 200));
  const startsLine = /[\r\n]/.test(draft.text.slice(start, member.offset));
  draft.splice(startsLine && !endsLine ? member.offset : start, endOf(member));
  if (ownComma === null && typeof comma === "number") draft.splice(comma, comma + 1);
}

function isHollow({ text }: Draft, node: Node): boolean {
  return text.slice(node.offset + 1, endOf(node) - 1).trim() === "";
}

/** Also removes what that leaves empty, but for the first `keep` steps of the path. */
export function removeValue(draft: Draft, path: JsonPath, label: string, keep: number = 0): void {
  const node = nodeAt(draft, path);
  if (!node) return;
  draft.note(node.offset, { at: nameOf(path), removed: label });
  cutMember(draft, node);
  for (let depth = path.length - 1; depth >= 0; depth--) {
    const parent = nodeAt(draft, path.slice(0, depth));
    if (!parent || !isHollow(draft, parent)) return;
    if (depth <= keep) {
      draft.splice(parent.offset + 1, endOf(parent) - 1);
      return;
    }
    cutMember(draft, parent);
  }
}
