import { z } from "zod";

const text = z.string().max(5000);
const count = z.int().min(0);

/** The lost text that one cut shows. */
export const MAX_LOST = 40_000;

const ruleSchema = z.object({
  id: text,
  says: text,
  version: text.describe("The harness's version that it was checked on."),
  how: z
    .enum(["run", "docs", "source"])
    .describe("By running that version, or by reading its docs or source."),
});
export type RuleView = z.infer<typeof ruleSchema>;

const cutSchema = z.object({
  when: z.enum(["start", "listing", "compaction"]).describe("`listing` is a skill's description at start."),
  rule: text,
  line: count.describe("The line of the first lost character, from 1."),
  endLine: count,
  byte: count.describe("The offset of the first lost character, from 0."),
  lostBytes: count,
  before: text.describe("The last text that is kept."),
  lost: z.string().max(MAX_LOST),
  clipped: z.boolean().describe("More is lost than `lost` shows."),
  after: text.describe("The first text that is kept again, where a file loses its middle."),
});
export type Cut = z.infer<typeof cutSchema>;

export const mappedFileSchema = z.object({
  path: text,
  label: text.describe("From the checkout's root, from `~`, or from `memory:`, the harness's memory folder."),
  realPath: text.optional(),
  kind: z.enum(["instructions", "import", "rule", "memory-index", "memory-summary", "memory-note", "skill"]),
  loads: z.enum(["start", "on-demand", "never"]),
  afterCompaction: z.boolean().describe("It returns by itself."),
  returnsIfInvoked: z.boolean().optional(),
  truncated: z.boolean(),
  bytes: count,
  tokens: count.describe("Of the whole file, at four bytes each."),
  startTokens: count.describe("What it adds to every context. For a skill, that is its line in the listing."),
  rule: text,
  via: text.optional().describe("The file that imports it, routes to it or stands in its way."),
  globs: z.array(text).optional(),
  cuts: z.array(cutSchema),
  changedAt: text.optional(),
  marks: z
    .array(z.number())
    .optional()
    .describe("Hashes of its first paragraphs, to find it in a transcript."),
  byline: z
    .object({ author: text.nullable(), sessionId: text.nullable(), line: count, quote: text })
    .optional()
    .describe("For a note in the first person that says who wrote it."),
});
export type MappedFile = z.infer<typeof mappedFileSchema>;

const warningSchema = z.object({
  code: z.enum([
    "cut",
    "dropped",
    "shadowed",
    "switched-off",
    "missing-note",
    "start-read-in-index",
    "rule-in-memory",
    "rule-does-not-return",
    "first-person",
    "missing-import",
    "import-cycle",
    "import-too-deep",
    "outside-project",
    "unreadable",
    "too-large",
    "encoding",
    "front-matter",
    "settings",
    "incomplete",
  ]),
  path: text,
  line: count.nullable(),
  message: text,
  quote: text.nullable(),
  fix: text,
  target: text.optional().describe("The other file that it is about."),
});
export type Warning = z.infer<typeof warningSchema>;

export const loadMapSchema = z.object({
  harness: text,
  dir: text,
  root: text.describe("The checkout that holds `dir`, else `dir`."),
  memoryDir: text.nullable(),
  startTokens: count,
  files: z.array(mappedFileSchema),
  warnings: z.array(warningSchema),
  rules: z.array(ruleSchema),
});
export type LoadMap = z.infer<typeof loadMapSchema>;
