import { stat } from "node:fs/promises";
import { messageOf } from "@/lib/core/errors";
import { HARNESSES, harnessOfRecord } from "@/lib/harnesses/registry";
import type { Harness } from "@/lib/harnesses/types";
import { unreadFormatOf } from "@/lib/harnesses/unread-formats";
import { MAX_LINE_BYTES, readRecords } from "./lines";
import { compressionOf, readHead } from "./lines/bytes";
import { encodingOf } from "./lines/encoding";

export type Detection = { harness: Harness } | Refusal;

export interface Refusal {
  harness: null;
  /** `empty` includes a first line that is still being written, so it is worth another look. */
  cause: "unreadable" | "empty" | "unsupported" | "not-a-transcript";
  /** Follows the file's name: "is empty. ..." */
  reason: string;
}

const HEAD_BYTES = 8192;
const MAX_LINES_TRIED = 500;
const READABLE = HARNESSES.map((harness) => harness.label).join(" and ");

function refuse(cause: Refusal["cause"], reason: string): Refusal {
  return { harness: null, cause, reason };
}

function notATranscript(what: string): Refusal {
  return refuse(
    "not-a-transcript",
    `is not a transcript: ${what}. Watchbill reads the .jsonl files of ${READABLE}.`,
  );
}

async function findRecognisedRecord(path: string): Promise<{ harness?: Harness; records: number }> {
  let records = 0;
  let unusable = 0;
  for await (const batch of readRecords(path)) {
    for (const { record } of batch.records) {
      const harness = harnessOfRecord(record);
      if (harness) return { harness, records };
      records++;
    }
    unusable += batch.problems.torn + batch.problems.undecodable;
    if (records + unusable > MAX_LINES_TRIED || batch.end > 4 * MAX_LINE_BYTES) break;
  }
  return { records };
}

async function explain(path: string, records: number): Promise<Refusal> {
  const compression = compressionOf(path);
  const bytes = await readHead(path, compression, HEAD_BYTES);
  const head = encodingOf(bytes).decode(bytes, 0, bytes.length).trimStart();
  if (head === "" && compression)
    return refuse("empty", `is an empty or damaged ${compression} file. Copy it again.`);
  if (head === "") return refuse("empty", "is empty. Try again once the agent has had a prompt.");

  const format = unreadFormatOf(head);
  if (format)
    return refuse("unsupported", `is a ${format} transcript. Watchbill reads only those of ${READABLE}.`);
  if (head.includes("\0") || head.split("\uFFFD").length > 20) return notATranscript("it holds binary data");
  if (/^(?:\{\s*\n|\[\s*[[{"\]\d])/.test(head))
    return notATranscript("it is a JSON document, not one record a line");
  if (records > 0) return notATranscript("it holds JSON, but no record of a conversation");
  if (head.startsWith("{") && !head.includes("\n")) {
    return refuse("empty", "holds no whole record. Try again once the agent has written more.");
  }
  return notATranscript("it holds text, not JSON records");
}

/** Which harness wrote a file, judged by its content alone. Never throws. */
export async function detectFile(path: string): Promise<Detection> {
  try {
    const entry = await stat(path);
    if (entry.isDirectory()) return refuse("unreadable", "is a folder. Name a transcript file inside it.");
    if (!entry.isFile())
      return refuse("unreadable", "is not a regular file. Save the transcript to one first.");
    const { harness, records } = await findRecognisedRecord(path);
    return harness ? { harness } : await explain(path, records);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ENOENT" || code === "ENOTDIR")
      return refuse("unreadable", "does not exist. Check the path.");
    if (code === "EACCES")
      return refuse("unreadable", "may not be read by this user. Check its permissions.");
    return refuse("unreadable", `could not be read: ${messageOf(error)}`);
  }
}
