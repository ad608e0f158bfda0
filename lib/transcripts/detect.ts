import { stat } from "node:fs/promises";
import { resolve } from "node:path";
import { messageOf } from "@/lib/core/errors";
import { harnessByPath } from "@/lib/harnesses/layout-registry";
import { HARNESSES, harnessOfRecord } from "@/lib/harnesses/registry";
import type { Harness } from "@/lib/harnesses/types";
import { headOf, openContainer } from "./containers";
import { MAX_LINE_BYTES, readRecords } from "./lines";
import { compressionOf } from "./lines/bytes";

/** `contained`: its records come out of `openContainer`. */
export type Detection = { harness: Harness; contained: boolean } | Refusal;

export interface Refusal {
  harness: null;
  /** `empty` includes a first line that is still being written, so it is worth another look. */
  cause: "unreadable" | "empty" | "not-a-transcript";
  /** Follows the file's name: "is empty. ..." */
  reason: string;
}

/** A harness that builds on another gives itself away within its first turns. */
const LINES_TO_TELL_APART = 50;
const MAX_LINES_TRIED = 500;
const READABLE = new Intl.ListFormat("en-GB").format(HARNESSES.map((harness) => harness.label));

function refuse(cause: Refusal["cause"], reason: string): Refusal {
  return { harness: null, cause, reason };
}

function notATranscript(what: string): Refusal {
  return refuse("not-a-transcript", `is not a transcript: ${what}. Watchbill reads those of ${READABLE}.`);
}

async function findRecognisedRecord(path: string): Promise<{ harness?: Harness; records: number }> {
  let records = 0;
  let unusable = 0;
  let base: Harness | undefined;
  for await (const batch of readRecords(path)) {
    for (const { record } of batch.records) {
      records++;
      const harness = harnessOfRecord(record);
      if (!harness || (base && harness !== base && harness.buildsOn !== base.id)) continue;
      const builders = HARNESSES.filter(({ buildsOn }) => buildsOn === harness.id);
      if (builders.length === 0) return { harness, records };
      base = harness;
      const owner = builders.find(
        ({ id }) => id === harnessByPath("ownPaths", resolve(/* turbopackIgnore: true */ path)),
      );
      if (owner || records > LINES_TO_TELL_APART) return { harness: owner ?? base, records };
    }
    unusable += batch.problems.torn + batch.problems.undecodable;
    if (records + unusable > MAX_LINES_TRIED || batch.end > 4 * MAX_LINE_BYTES) break;
  }
  return { harness: base, records };
}

async function explain(path: string, records: number): Promise<Refusal> {
  const compression = compressionOf(path);
  const head = await headOf(path);
  if (head === "" && compression)
    return refuse("empty", `is an empty or damaged ${compression} file. Copy it again.`);
  if (head === "") return refuse("empty", "is empty. Try again once the agent has had a prompt.");

  if (head.startsWith("SQLite format 3")) return notATranscript("it is a database of something else");
  if (head.includes("\0") || head.split("\uFFFD").length > 20) return notATranscript("it holds binary data");
  if (/^(?:\{\s*\n|\[\s*[[{"\]\d])/.test(head)) return notATranscript("it is a JSON document, but no chat");
  if (records > 0) return notATranscript("it holds JSON, but no record of a conversation");
  if (head.startsWith("{") && !head.includes("\n")) {
    return refuse("empty", "holds no whole record. Try again once the agent has written more.");
  }
  return notATranscript("it holds text, not JSON records");
}

/** Which harness wrote a file, judged by its content. Never throws. */
export async function detectFile(path: string): Promise<Detection> {
  try {
    const entry = await stat(path);
    if (entry.isDirectory()) return refuse("unreadable", "is a folder. Name a transcript file inside it.");
    if (!entry.isFile())
      return refuse("unreadable", "is not a regular file. Save the transcript to one first.");
    const container = await openContainer(path);
    container?.close?.();
    if (container) return { harness: container.harness, contained: true };
    const { harness, records } = await findRecognisedRecord(path);
    return harness ? { harness, contained: false } : await explain(path, records);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ENOENT" || code === "ENOTDIR")
      return refuse("unreadable", "does not exist. Check the path.");
    if (code === "EACCES")
      return refuse("unreadable", "may not be read by this user. Check its permissions.");
    return refuse("unreadable", `could not be read: ${messageOf(error)}`);
  }
}
