import fc from "fast-check";
import { parse } from "jsonc-parser";
import { expect, test } from "vitest";
import { Draft } from "@/lib/connect/edit/draft";
import { appendValue, removeValue, setValue } from "@/lib/connect/edit/json-write";
import { removeTable, setTable, tomlValueAt } from "@/lib/connect/edit/toml";

const RUNS = { seed: 7, numRuns: 300 };
const gap = fc.constantFrom("", " ", "\n", "\n\t", "\n\n  ", " /* a, } */ ", " // b, ]\n", "\n// c\n  ");

/** An object as a person might have typed it. */
const typedObject = fc
  .tuple(
    fc.array(fc.tuple(gap, fc.jsonValue({ maxDepth: 1 }), gap), { maxLength: 3 }),
    fc.boolean(),
    gap,
    fc.boolean(),
  )
  .map(([members, trailingComma, end, crlf]) => {
    const body = members.map(
      ([before, value, after], index) => `${before}"k${index}":${JSON.stringify(value)}${after}`,
    );
    return `{${body.join(",")}${trailingComma && body.length > 0 ? "," : ""}${end}}`.replaceAll(
      "\n",
      crlf ? "\r\n" : "\n",
    );
  });
const comments = (text: string) => text.match(/\/\* a, \} \*\/|\/\/ b, \]|\/\/ c/g);

test("adding to any JSON, and removing from it, touches no other value and no comment", () => {
  fc.assert(
    fc.property(typedObject, (text) => {
      const draft = new Draft("file", text);
      appendValue(draft, ["ours", "list"], { a: 1 });
      appendValue(draft, ["ours", "list"], 2);
      expect(parse(draft.text)).toEqual({ ...parse(text), ours: { list: [{ a: 1 }, 2] } });
      setValue(draft, ["later"], true);
      removeValue(draft, ["ours", "list", 0], "");
      removeValue(draft, ["ours", "list", 0], "");
      removeValue(draft, ["k0"], "");
      expect(parse(draft.text)).toEqual({ ...parse(text), k0: undefined, later: true });
      expect(comments(draft.text)).toEqual(comments(text));
    }),
    RUNS,
  );
});

test("a TOML table takes any text, and comes out again without a trace", () => {
  const lines = [
    'a = """\n[servers.ours]\n"""',
    "servers.x.y = 1",
    "# note",
    "",
    "[servers.mine] # mine",
    "[[list]]",
  ];
  const file = fc
    .tuple(fc.subarray(lines), fc.constantFrom("", "\n", "\n\n"), fc.constantFrom("\n", "\r\n"))
    .map(([chosen, end, eol]) => (chosen.join("\n") + end).replaceAll("\n", eol))
    .filter((text) => text === "" || text.trim() !== "");
  fc.assert(
    fc.property(file, fc.string({ unit: "grapheme" }), (text, path) => {
      const draft = new Draft("file", text);
      setTable(draft, ["servers", "ours"], { command: "old", args: [] });
      setTable(draft, ["servers", "ours"], { command: path, args: [path] });
      expect(tomlValueAt(draft, ["servers", "ours"])).toEqual({ command: path, args: [path] });
      removeTable(draft, ["servers", "ours"], "");
      expect(draft.text).toBe(text);
    }),
    RUNS,
  );
});
