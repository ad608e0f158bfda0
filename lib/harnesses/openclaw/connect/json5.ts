import { type MemberNode, parse, type ValueNode } from "@humanwhocodes/momoa";
import type { Node } from "jsonc-parser";
import type { Draft } from "@/lib/connect/edit/draft";
import { messageOf } from "@/lib/core/errors";

type Branch = { -readonly [Key in keyof Node]: Node[Key] };

const ONLY_COMMENTS = /^(?:\s|\/\/[^\r\n]*(?![^\r\n])|\/\*(?:[^*]|\*(?!\/))*\*\/)*$/;

function nodeOf(source: ValueNode | MemberNode | MemberNode["name"], parent?: Node): Node {
  const { start, end } = source.loc;
  const node: Branch = { type: "number", offset: start.offset, length: end.offset - start.offset, parent };
  const holding = (type: Node["type"], children: Parameters<typeof nodeOf>[0][]): Node =>
    Object.assign(node, { type, children: children.map((child) => nodeOf(child, node)) });
  switch (source.type) {
    case "Object":
      return holding("object", source.members);
    case "Member":
      return holding("property", [source.name, source.value]);
    case "Array":
      return holding(
        "array",
        source.elements.map(({ value }) => value),
      );
    case "Identifier":
      return Object.assign(node, { type: "string", value: source.name });
    case "String":
    case "Boolean":
    case "Number":
      return Object.assign(node, { type: source.type.toLowerCase(), value: source.value });
    default:
      return Object.assign(node, { type: "null", value: null });
  }
}

function treeOf(draft: Draft): Node | undefined {
  try {
    return nodeOf(parse(draft.text, { mode: "json5" }).body);
  } catch (error) {
    if (ONLY_COMMENTS.test(draft.text)) return undefined;
    const { offset = 0 } = error as { offset?: number };
    // The parser's message can quote a value, which may be a secret.
    const problem = /end of input/i.test(messageOf(error)) ? "it ends too soon" : "this is not JSON5";
    throw draft.fault(offset, `${problem}. Mend the file.`);
  }
}

/** Lets the JSON editor work on a JSON5 file. What it adds is plain JSON, which is JSON5 too. */
export function asJson5(draft: Draft): Draft {
  draft.treeOf = treeOf;
  return draft;
}
