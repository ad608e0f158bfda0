import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import type { Json } from "@/lib/core/json";
import type { Draft } from "./draft";

export type JsonPath = readonly (string | number)[];

const PROBLEMS: Readonly<Record<string, string>> = {
  InvalidSymbol: "this is not JSON (names and text need straight double quotes)",
  CloseBraceExpected: "a closing } is missing",
  CloseBracketExpected: "a closing ] is missing",
  EndOfFileExpected: "there is text after the closing }",
};

export function nameOf(path: JsonPath): string {
  return path.filter((step) => typeof step === "string").join(".");
}

/** Comments and trailing commas are read. Undefined for a file that holds no value yet. */
export function rootOf(draft: Draft): Node | undefined {
  const errors: ParseError[] = [];
  const root = draft.treeOf
    ? draft.treeOf(draft)
    : parseTree(draft.text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors[0]) {
    const code = printParseErrorCode(errors[0].error);
    const problem = PROBLEMS[code] ?? code.replace(/(?<=.)[A-Z]/g, " $&").toLowerCase();
    throw draft.fault(errors[0].offset, `${problem}. Mend the file.`);
  }
  if (root && root.type !== "object") throw draft.fault(root.offset, "expected an object. Mend the file.");
  return root;
}

/** The value at each step of the path, from the root, for as far as they exist. */
export function walk(draft: Draft, path: JsonPath): Node[] {
  const nodes = [rootOf(draft) ?? []].flat();
  for (const [depth, step] of path.entries()) {
    const parent = nodes[depth];
    if (!parent) break;
    if (parent.type !== (typeof step === "string" ? "object" : "array")) {
      const kind = typeof step === "string" ? "an object" : "a list";
      throw draft.fault(parent.offset, `"${nameOf(path.slice(0, depth))}" should be ${kind}. Mend the file.`);
    }
    // Of two members with one name, the last counts.
    const child =
      typeof step === "number"
        ? parent.children?.[step]
        : parent.children?.findLast((member) => member.children?.[0]?.value === step)?.children?.[1];
    if (child) nodes.push(child);
  }
  return nodes;
}

export function nodeAt(draft: Draft, path: JsonPath): Node | undefined {
  return walk(draft, path)[path.length];
}

export function valueAt(draft: Draft, path: JsonPath): Json | undefined {
  const node = nodeAt(draft, path);
  return node && getNodeValue(node);
}

/** Empty when there is none, and a fault when it is something else. */
export function listAt(draft: Draft, path: JsonPath): Json[] {
  return (walk(draft, [...path, 0])[path.length]?.children ?? []).map(getNodeValue);
}
