import fc from "fast-check";
import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import ReactMarkdown from "react-markdown";
import { expect, test } from "vitest";
import { eventAsMarkdown } from "@/lib/export/markdown";

const base = { at: null, recordId: null, sidechain: false };
const reply = (text: string) => eventAsMarkdown({ ...base, kind: "reply", channel: "text", text });
const result = (output: string) =>
  eventAsMarkdown({ ...base, kind: "tool-result", callId: "1", outcome: "ok", output });

/** The kinds of node in the document, at its top and anywhere, as a real parser reads it. */
function nodesOf(markdown: string) {
  type Node = { type: string; children?: Node[] };
  const all = (node: Node): string[] => [node.type, ...(node.children ?? []).flatMap(all)];
  let root: Node = { type: "root" };
  const keep = () => (tree: Node) => {
    root = structuredClone(tree);
  };
  renderToStaticMarkup(createElement(ReactMarkdown, { remarkPlugins: [keep] }, markdown));
  return { top: root.children!.map(({ type }) => type), anywhere: all(root) };
}

const PIECES = [
  "\n",
  "\n",
  "\r",
  "\n\n",
  "```",
  "~~~",
  "`",
  "``",
  "\\",
  "- ",
  "> ",
  "    ",
  " ",
  "## User",
  "a",
  "<img src=x>",
  "![a](b)",
];
const hostile = fc
  .array(fc.constantFrom(...PIECES), { maxLength: 12 })
  .map((pieces) => `a${pieces.join("")}`);

test("no text can leave its message, or become HTML or an image", () => {
  fc.assert(
    fc.property(hostile, (text) => {
      const { top, anywhere } = nodesOf(reply(text) + result(text) + reply("end"));
      expect(top).toEqual(["heading", "blockquote", "heading", "code", "heading", "blockquote"]);
      expect(anywhere.filter((type) => type === "html" || type === "image")).toEqual([]);
    }),
    {
      seed: 5,
      numRuns: 400,
      examples: [["- a\n  ```\n<img src=x>"], ["- ```\n  a\n  ```\n![a](b)"]],
    },
  );
});

test("ordinary Markdown and code are kept as written", () => {
  expect(reply("Use `Map<K>`, **now**:\n\n```ts\nconst a = <b />;\n```")).toContain(
    "> Use `Map<K>`, **now**:\n>\n> ```ts\n> const a = <b />;\n> ```",
  );
});
