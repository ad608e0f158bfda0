import { isUtf8 } from "node:buffer";
import { randomBytes } from "node:crypto";
import * as fs from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { messageOf, WatchbillError } from "@/lib/core/errors";
import { Draft } from "./draft";

const MAX_BYTES = 64 << 20;

/** By their byte-order marks. */
const MARKS = { "utf-8 with a byte-order mark": "efbbbf", "utf-16le": "fffe", "utf-16be": "feff" } as const;
export type Encoding = "utf-8" | keyof typeof MARKS;

export interface TextFile {
  /** Null when there is no such file. */
  bytes: Buffer | null;
  text: string;
  encoding: Encoding;
}

function refusal(path: string, problem: string): WatchbillError {
  return new WatchbillError("invalid_input", `${path} ${problem}`);
}

export function readBytes(path: string): Buffer | null {
  try {
    const stats = fs.statSync(path, { throwIfNoEntry: false });
    if (!stats) return null;
    if (stats.isFile() && stats.size <= MAX_BYTES) return fs.readFileSync(path);
  } catch (error) {
    throw refusal(path, `cannot be read: ${messageOf(error)}.`);
  }
  throw refusal(path, "is not a file of at most 64 MB. Move it away.");
}

export function readTextFile(path: string): TextFile {
  const bytes = readBytes(path);
  if (!bytes) return { bytes, text: "", encoding: "utf-8" };
  const head = bytes.toString("hex", 0, 3);
  const [name = "utf-8", mark = ""] = Object.entries(MARKS).find(([, hex]) => head.startsWith(hex)) ?? [];
  const encoding = name as Encoding;
  const body = Buffer.from(bytes.subarray(mark.length / 2));
  if (encoding.startsWith("utf-16") && body.length % 2 === 0) {
    return { bytes, encoding, text: (encoding === "utf-16be" ? body.swap16() : body).toString("utf16le") };
  }
  const text = body.toString("utf8");
  if (isUtf8(body)) return { bytes, encoding, text };
  throw new Draft(path, text).fault(text.indexOf("\uFFFD"), "this is not UTF-8. Save the file as UTF-8.");
}

export function encode(text: string, encoding: Encoding): Buffer {
  if (encoding === "utf-8") return Buffer.from(text);
  const bytes = Buffer.from(`\uFEFF${text}`, encoding.startsWith("utf-16") ? "utf16le" : "utf8");
  return encoding === "utf-16be" ? bytes.swap16() : bytes;
}

/** Where a write to `path` lands, even through a link whose target is not there yet. */
export function targetOf(path: string): string {
  if (fs.existsSync(path)) return fs.realpathSync(path);
  const folder = targetOf(dirname(path));
  const isLink = fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? targetOf(resolve(folder, fs.readlinkSync(path))) : join(folder, basename(path));
}

/** The folders that writing the file would make, the deepest first. */
export function missingFolders(path: string): string[] {
  const folder = dirname(path);
  return fs.existsSync(folder) ? [] : [folder, ...missingFolders(folder)];
}

export function requireWritable(path: string): void {
  const target = targetOf(path);
  try {
    if (fs.existsSync(target)) fs.accessSync(target, fs.constants.W_OK);
    fs.accessSync(dirname(missingFolders(target).at(-1) ?? target), fs.constants.W_OK);
  } catch {
    throw refusal(path, "cannot be written. Check its permissions, and its folder's.");
  }
}

/** Replaces the file in one step, or with null deletes it. Links, mode and owner stay. A new file is private. */
export function writeBytes(path: string, bytes: Buffer | null): void {
  const target = targetOf(path);
  const stats = fs.statSync(target, { throwIfNoEntry: false });
  if (!bytes) fs.rmSync(target, { force: true });
  else if (stats && stats.nlink > 1) fs.writeFileSync(target, bytes);
  else {
    fs.mkdirSync(dirname(target), { recursive: true, mode: 0o700 });
    const draft = `${target}.${randomBytes(6).toString("hex")}`;
    try {
      fs.writeFileSync(draft, bytes, { mode: 0o600 });
      if (stats) fs.chmodSync(draft, stats.mode);
      if (stats && process.getuid?.() === 0) fs.chownSync(draft, stats.uid, stats.gid);
      fs.renameSync(draft, target);
    } finally {
      fs.rmSync(draft, { force: true });
    }
  }
}
