import fc from "fast-check";
import { expect, test } from "vitest";
import { describeCall, describeItem, describeScript } from "@/lib/harnesses/codex/describe-call";
import { diffsOf } from "@/lib/transcripts/diffs";
import { decodePicture } from "@/lib/transcripts/pictures";
import { hasTerms, placesOf, termsOf } from "@/lib/transcripts/terms";
import { PIXEL } from "../../support/transcripts";

const PATCH = "*** Begin Patch\n*** Update File: calc.js\n@@\n-a\n+b\n*** End Patch";
const changes = { "calc.js": { type: "update", unified_diff: "@@\n-a\n+b\n" } };

test.each([
  ["tool", describeCall({ name: "apply_patch", input: PATCH }, "/")],
  [
    "shell command",
    describeCall(
      { name: "shell", arguments: { command: ["bash", "-lc", `apply_patch <<'EOF'\n${PATCH}\nEOF`] } },
      "/",
    ),
  ],
  ["script", describeScript(`text(await tools.apply_patch(${JSON.stringify(PATCH)}))`, "/").call],
  ["logged item", describeItem({ type: "FileChange", changes }, "/")!.call],
])("Codex's patch as a %s gives the same diff", (_form, { edits }) => {
  expect(diffsOf(edits!, Infinity).diffs).toEqual([
    { path: "calc.js", change: "edit", added: 1, removed: 1, lines: ["-a", "+b"] },
  ]);
});

test("a diff's counts add up, clipped or not, and any text is read as a patch", () => {
  const lines = fc.array(fc.constantFrom("a", "+b", "-c", "@@", "\\"));
  fc.assert(
    fc.property(lines, lines, fc.nat(20), fc.string(), (before, after, budget, patch) => {
      const [diff] = diffsOf(
        [{ path: "f", before: before.join("\r\n"), after: after.join("\n") }],
        budget,
      ).diffs;
      expect(diff!.added - diff!.removed).toBe(after.length - before.length);
      expect(diff!.lines.join("").length).toBeLessThanOrEqual(budget);
      expect(diffsOf([{ path: null, patch }], budget).diffs).toEqual([]);
    }),
    { seed: 5 },
  );
});

test.each([
  ["ok", PIXEL],
  ["ok", `data:image/svg+xml;base64,${PIXEL}`],
  ["damaged", PIXEL.slice(0, 40)],
  ["damaged", btoa("<svg xmlns='http://www.w3.org/2000/svg'/>")],
  ["damaged", btoa("RIFF\xff\xff\0\0WEBP")],
  ["damaged", "data:image/svg+xml,<svg/>"],
  ["absent", "http://127.0.0.1/pixel.png"],
  ["absent", "[REDACTED_IMAGE_URL len=16866]"],
  ["absent", ""],
])("a picture is %s: %s", (state, picture) => {
  expect(decodePicture(picture).state).toBe(state);
});

test("words and phrases are found whatever their case and accents, at their own places", () => {
  const text = "İ: Café (#20514) keeps the lane state 状态";
  const terms = termsOf('cafe (#20514 "LANE state" 状态 "');
  expect(placesOf(text, terms, 9).map((place) => text.slice(...place))).toEqual([
    "Café",
    "(#20514",
    "lane state",
    "状态",
  ]);
  expect([hasTerms(text, terms), hasTerms(text, termsOf('"state lane"'))]).toEqual([true, false]);
});
