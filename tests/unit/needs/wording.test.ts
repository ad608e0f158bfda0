import fc from "fast-check";
import { expect, test } from "vitest";
import { announcementOf } from "@/components/alerts/notification";
import { firstFew, linesOf } from "@/components/needs/lines";
import { composeMessage, inert } from "@/lib/alerts/message";
import type { Alert } from "@/lib/alerts/views";
import { describeAwaited } from "@/lib/needs/awaited";
import type { NeedView } from "@/lib/needs/views";
import type { ItemEvent } from "@/lib/transcripts/items";

const HOSTILE = [
  ...[
    "<!channel>",
    "<@U024BE7LH>",
    "<https://example.com|click>",
    "@here",
    "@\u200beveryone",
    "&lt;!here&gt;",
  ],
  ...[
    "[a](https://example.com)",
    "www.example.com",
    "**b**",
    "_i_",
    "__u__",
    "~town-square",
    "#general",
    "||s||",
  ],
  ...["```", ":smile:", "\n> quote", "\u202e", "a", " ", "_", "."],
];

test("no text can mention anybody, make a link or format itself", () => {
  const text = fc.array(fc.oneof(fc.constantFrom(...HOSTILE), fc.string({ unit: "binary", maxLength: 4 })));
  fc.assert(
    fc.property(text, (parts) => {
      expect(inert(parts.join(""))).not.toMatch(
        /[<>&@#*~`|[\]\\\n\u202e]|[.:][^\s\u200b]|(?:^|[^a-z\d])_|_(?:$|[^a-z\d])/i,
      );
    }),
    { seed: 7, numRuns: 300 },
  );
  expect(inert("csv_import-2: context at 95% of its limit")).toBe(
    "csv_import-2: context at 95% of its limit",
  );
});

test("a message leads with the most urgent, links only to Watchbill, and counts what does not fit", () => {
  const alert = (name: string, kind: Alert["kind"]): Alert => ({
    seatId: name,
    name,
    kind,
    reason: `It is ${kind}`,
  });
  expect(composeMessage([alert("bo", "waiting"), alert("ada", "red")], "https://watchbill.test")).toBe(
    "Watchbill: 2 seats need you\n• <https://watchbill.test/seats/ada|ada>: It is red\n• <https://watchbill.test/seats/bo|bo>: It is waiting",
  );
  const burst = composeMessage(
    Array.from({ length: 200 }, (_, n) => alert(`seat-${n}`, "orange")),
    null,
  );
  expect(burst.length).toBeLessThan(2000);
  expect(burst.split("•").length - 1 + Number(/and (\d+) more$/.exec(burst)?.[1])).toBe(200);
});

test("what an agent waits on is its open turn's calls without a result", () => {
  const call = (callId: string, name: string, input: object, subject = "") => ({
    kind: "tool-call",
    callId,
    name,
    input,
    subject,
  });
  const awaited = (...items: object[]) => describeAwaited(items as ItemEvent[]);
  const questions = [
    { question: "Which store?", options: [{ label: "Redis" }, { label: "Disk" }] },
    null,
    { question: 3 },
  ];
  expect(awaited(call("1", "AskUserQuestion", { questions }))).toBe("Which store? (Redis / Disk)");
  expect(awaited(call("1", "ExitPlanMode", { plan: "Drop the table" }))).toBe(
    "Approval of its plan:\nDrop the table",
  );
  expect(
    awaited(call("1", "Read", {}, "a.ts"), call("2", "Bash", {}, "rm -r dist"), {
      kind: "tool-result",
      callId: "1",
    }),
  ).toBe("Bash: rm -r dist");
  expect(awaited(call("1", "Bash", {}, "ls"), { kind: "prompt" })).toBeNull();
});

const need = (name: string, kind: string) =>
  ({ seatId: name, name, kind, subjectId: "", reason: kind }) as NeedView;

test("a seat's lines stand together, and one seat cannot crowd the others out of the first few", () => {
  const needs = [
    need("a", "red"),
    need("b", "orange"),
    ...["waiting", "stuck", "hooks", "wake"].map((kind) => need("a", kind)),
    need("c", "degraded"),
  ];
  expect(firstFew(linesOf(needs)).map(({ need }) => `${need.name} ${need.kind}`)).toEqual([
    "a red",
    "a waiting",
    "a stuck",
    "b orange",
    "c degraded",
  ]);
});

test("a notification opens its seat, or Team when it is about several", () => {
  expect(announcementOf([need("a", "red"), need("a", "wake")])).toEqual({
    title: "a needs you",
    body: "red\nwake",
    path: "/seats/a",
  });
  expect(announcementOf([..."abcdef"].map((name) => need(name, "red")))).toMatchObject({
    title: "6 seats need you",
    body: expect.stringMatching(/\nand 2 more$/),
    path: "/",
  });
});
