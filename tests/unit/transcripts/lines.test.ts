import { appendFileSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, it } from "vitest";
import { type ReadOptions, readRecords } from "@/lib/transcripts/lines";
import { encodingOf } from "@/lib/transcripts/lines/encoding";
import { RecordSplitter } from "@/lib/transcripts/lines/splitter";
import { addProblems, noProblems } from "@/lib/transcripts/problems";
import { fixture, recordsOf, scratchFile } from "@/tests/support/formats";

async function read(path: string, options?: ReadOptions) {
  const all = {
    records: [] as unknown[],
    ends: [] as number[],
    problems: noProblems(),
    end: options?.from ?? 0,
  };
  for await (const batch of readRecords(path, options)) {
    all.records.push(...batch.records.map(({ record }) => record));
    all.ends.push(...batch.records.map(({ end }) => end));
    all.problems = addProblems(all.problems, batch.problems);
    all.end = batch.end;
  }
  return all;
}

const RECORDS = [
  { type: "a", text: 'é"}{😀\u0a0a\u0100\u0a00' },
  { type: "b", long: "x".repeat(300_000) },
  { type: "c" },
];
const LINES = RECORDS.map((record) => JSON.stringify(record));
const CLEAN = `${LINES.join("\n")}\n`;

it.each<[string, string | Buffer]>([
  ["clean", CLEAN],
  ["with a byte order mark, CRLF and blank lines", `\uFEFF${LINES.join("\r\n\r\n")}\r\n`],
  ["without a last newline", CLEAN.trim()],
  ["with all records on one line", LINES.join("")],
  ["with NUL padding", LINES.join("\n\0\0\0")],
  ["in UTF-16", Buffer.from(`\uFEFF${CLEAN}`, "utf16le")],
  ["in big-endian UTF-16", Buffer.from(`\uFEFF${CLEAN}`, "utf16le").swap16()],
  ["gzipped", gzipSync(CLEAN)],
])("reads a file %s, and resumes after each record", async (_, content) => {
  const path = scratchFile(content);
  const { records, ends, problems } = await read(path);
  expect([records, problems]).toEqual([RECORDS, noProblems()]);
  for (const [index, from] of ends.entries())
    expect((await read(path, { from })).records).toEqual(RECORDS.slice(index + 1));
});

it("reads zstd at the offsets of the plain file, and counts a truncated one as torn", async () => {
  const packed = fixture("codex/headless.jsonl.zst");
  const plain = await read(fixture("codex/headless.jsonl"));
  expect(await read(packed)).toEqual(plain);
  expect((await read(packed, { from: plain.ends[9] })).records).toEqual(
    recordsOf(fixture("codex/headless.jsonl")).slice(10),
  );
  expect((await read(scratchFile(readFileSync(packed).subarray(0, -50)))).problems.torn).toBe(1);
});

it("counts each bad line and loses nothing else", async () => {
  const content = Buffer.concat([
    Buffer.from(
      `{"type":"torn","in":{"type":"inner"}\n[1]\n${LINES[1]}\n{"type":"to${LINES[2]}\n{"type":"caf`,
    ),
    Buffer.from([0xe9]),
    Buffer.from(`"}\n${LINES[0]}\n{"ty`),
  ]);
  expect(await read(scratchFile(content), { maxLineBytes: 1000 })).toMatchObject({
    records: [RECORDS[2], { type: "caf\uFFFD" }, RECORDS[0]],
    problems: { torn: 4, oversize: 1, undecodable: 1 },
    end: content.length,
  });
});

it("waits for the rest of a growing file's last line", async () => {
  const path = scratchFile('{"a":1}\n{"b":');
  expect(await read(path, { growing: true })).toMatchObject({
    records: [{ a: 1 }],
    end: 8,
    problems: noProblems(),
  });
  appendFileSync(path, "2}");
  expect(await read(path, { growing: true, from: 8 })).toMatchObject({ records: [{ b: 2 }], end: 15 });
});

it("finds the same records wherever the chunks are cut", () => {
  const texts = fc.array(fc.string({ unit: "binary" }), { minLength: 1 });
  const property = fc.property(
    texts,
    fc.constantFrom("utf8", "utf16le"),
    fc.integer({ min: 1, max: 9 }),
    (values, encoding, size) => {
      const bytes = Buffer.from(values.map((text) => JSON.stringify({ text })).join("\n"), encoding);
      const splitter = new RecordSplitter(encodingOf(bytes), 0, 1000);
      const batches = [];
      for (let at = 0; at < bytes.length; at += size)
        batches.push(splitter.push(bytes.subarray(at, at + size)));
      batches.push(splitter.finish(false));
      expect(batches.flatMap(({ records }) => records.map(({ record }) => record.text))).toEqual(values);
      expect(batches.at(-1)?.end).toBe(bytes.length);
    },
  );
  fc.assert(property, { seed: 7 });
});
