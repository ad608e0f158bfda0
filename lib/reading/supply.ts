import { block, line } from "@/lib/recovery/text/quote";
import { redactText } from "@/lib/transcripts/redact";
import { PROBLEMS, type RequiredFile } from "./required-file";
import { endOf } from "./wording";

export interface Supply {
  text: string;
  /** The files that it holds whole. */
  supplied: string[];
}

const OPENING = "Watchbill: your seat has required files, which you must have read before anything else.";

function pointTo({ name, path, problem }: RequiredFile, short: boolean): string {
  if (problem) return `The required file ${line(name, 300)} ${PROBLEMS[problem]}. Say so in your reply.`;
  return `Read now: ${line(short ? name : (path ?? name), 1000)}`;
}

/** Every file is named, whatever the `room` in bytes. Those that fit are given whole, in their order. */
export function supplyOf(files: readonly RequiredFile[], room: number): Supply {
  const sizeOf = (parts: readonly string[]): number => Buffer.byteLength([OPENING, ...parts].join("\n"));
  const short = sizeOf(files.map((file) => pointTo(file, false))) > room;
  const parts = files.map((file) => pointTo(file, short));
  const supplied: string[] = [];
  for (const [index, { name, text }] of files.entries()) {
    if (text === undefined) continue;
    // Again, since its machine may not have the team's patterns.
    const whole = `The required file ${line(name, 300)}, in full:\n${block(redactText(text))}\n${endOf(name)}`;
    if (sizeOf(parts.with(index, whole)) > room) continue;
    parts[index] = whole;
    supplied.push(name);
  }
  return { text: [OPENING, ...parts].join("\n"), supplied };
}
