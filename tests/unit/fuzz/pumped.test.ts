import { expect, test } from "vitest";
import { eventAsMarkdown } from "@/lib/export/markdown";
import { namedBlockers } from "@/lib/github/backlog/wording";
import { importsIn } from "@/lib/harnesses/claude-code/loading/markdown";
import { routesOn } from "@/lib/loadmap/notes";
import { saysReadAtStart } from "@/lib/loadmap/warnings/wording";
import { detectCommitments } from "@/lib/mail/detect-commitments";
import { parseLedger } from "@/lib/recovery/self-report/parse";
import { mentionsIn } from "@/lib/recovery/text/mentions";
import { indexedWords } from "@/lib/search/text/words";
import { salvage } from "@/lib/transcripts/lines/salvage";
import { redactRecordLine, redactText } from "@/lib/transcripts/redact";
import { eventsOf } from "../../support/formats";

/** A linear pass takes a fraction of a second, and a quadratic one minutes, which is past the test's timeout. */
const SIZE = 1_000_000;
const SCOPE = { repo: "a/b" };
const pump = (unit: string, before = "", after = "") => before + unit.repeat(SIZE / unit.length) + after;
const pumpEach = (...units: string[]) => units.map((unit) => () => pump(unit));

const reply = (text: string) =>
  eventAsMarkdown({ kind: "reply", channel: "text", text, at: null, recordId: null, sidechain: false });
const codexMessage = (text: string) =>
  eventsOf("codex", [
    {
      type: "response_item",
      payload: { type: "message", role: "developer", content: [{ type: "input_text", text }] },
    },
  ]);
const survey = { site: { userHome: "/" }, root: "/", disk: { stat: () => ({}) } };

const READERS: Record<string, [read: (text: string) => unknown, ...inputs: (() => string)[]]> = {
  "the redactor": [
    (text) => expect(redactText(`${text}\n\n ghp_${"aB3".repeat(12)}`).includes("aB3aB3")).toBe(false),
    ...pumpEach(
      "sk-",
      "eyJ",
      "eyJaaaaaaaaaa.",
      "://a:",
      "token=",
      'password="',
      "secret ",
      "A_KEY=\n",
      "--token ",
    ),
    ...pumpEach(
      "Authorization: ",
      "Cookie: a=",
      "curl -u ",
      "-----BEGIN PRIVATE KEY-----",
      "<password>",
      " ",
    ),
  ],
  "the redactor of records": [
    redactRecordLine,
    () => pump('\\"', '{"a":"', '"}'),
    () => pump("\\\\", '{"a":"', '"}'),
    () => pump('"--token",', "[", '".env"]'),
  ],
  "the mender of torn lines": [salvage, ...pumpEach("{", "}", "{}", '{"\\', '\\"}', "\0")],
  "the ledger parser": [
    parseLedger,
    ...pumpEach("context-recovery\n", "context-recovery"),
    () => pump("|", "context-recovery\nmailbox: a\noutbox: b\nlive-state: recovered"),
    () => pump(" ", "context-recovery", "x"),
  ],
  "Codex's memory summary": [
    codexMessage,
    () => pump(" MEMORY_SUMMARY BEGINS =\n".repeat(2), "## Memory").repeat(3),
  ],
  "the Markdown export": [reply, () => pump("~", "", "\u2028x"), ...pumpEach("`", "![", "<")],
  "an instruction file's imports": [importsIn, () => pump("<!--", "", "@a"), () => pump("!", "@a", "a")],
  "an instruction file's wording": [saysReadAtStart, ...pumpEach("“", "](", "`"), () => pump("_", "0", "0")],
  "a note's links": [(text) => routesOn(survey, { path: "/a.md" }, { text }), () => pump("\t", "[](^", '"')],
  "the finder of refs": [
    (text) => mentionsIn(text, [], SCOPE),
    () => pump("#1", "", "\u2028#1"),
    () => pump("a/", "#1 "),
  ],
  "an issue's blockers": [(text) => namedBlockers(text, "a/b"), ...pumpEach("blocked by ", "~~a")],
  "mail's commitments": [
    (body) => detectCommitments({ subject: "", body }, "a/b"),
    ...pumpEach("I will ", "\n"),
  ],
  "the search index": [indexedWords, ...pumpEach("aB", "a/", "#1")],
};

test.for(Object.keys(READERS))("%s takes a megabyte of its worst input in its stride", (name) => {
  const [read, ...inputs] = READERS[name];
  for (const input of inputs) expect(() => read(input())).not.toThrow();
});
