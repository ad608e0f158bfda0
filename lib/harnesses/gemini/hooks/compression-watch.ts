import { join } from "node:path";
import type { Env } from "@/lib/core/context";
import { readOrCreate, userHome, writePrivateFile } from "@/lib/core/home";
import { type Call, transcriptOf } from "@/lib/hooks/client/payload";
import { USUAL_THRESHOLD, WINDOW } from "../constants";
import { readTail, type Tail } from "./log-tail";
import { notePath, textAt } from "./notes";

// No hook follows a compression. But Gemini CLI decides on one by the last reply's token count, and leaves out of it
// the prompt or tool result that is about to be sent. So a brief that rides on that is in the first request after it.
// Any compression that was not foreseen shows in the log, and gets its brief from the next hook.

interface Watch {
  /** How far the log has been read. */
  offset: number;
  /** Rises when a brief is due anew, so that each has one claim. */
  round: number;
  compression?: string;
  reply?: Tail["reply"];
  /** This round's brief went out ahead, after that reply. */
  foreseenAt?: string;
  /** A compression that was foreseen did not come. Until one does, none is foreseen. */
  misjudged?: boolean;
}

const THRESHOLD = /^(?:[^/\n\r\u2028\u2029]|\/(?!\/))*?"compressionThreshold"\s*:\s*([\d.]+)/m;

function limitFor(env: Env, cwd: string | null): number {
  const settings = [cwd, env.GEMINI_CLI_HOME || userHome(env)].map((folder) =>
    folder ? textAt(join(folder, ".gemini", "settings.json")) : "",
  );
  const shares = settings.map((text) => Number(THRESHOLD.exec(text)?.[1]));
  return WINDOW * (shares.find((share) => share > 0) ?? USUAL_THRESHOLD);
}

function watchIn(text: string): Watch {
  try {
    const watch: Watch = JSON.parse(text);
    if (Number.isSafeInteger(watch.offset) && watch.offset >= 0 && Number.isSafeInteger(watch.round))
      return watch;
  } catch {
    // Its first hook, or a note that is damaged.
  }
  return { offset: 0, round: 0 };
}

/** The watch after this call, and the round whose brief is now due, if any. */
function advance(watch: Watch, tail: Tail, { report, cwd }: Call, env: Env): { next: Watch; due?: number } {
  const { moment } = report;
  const compressed = tail.compression !== undefined && tail.compression !== watch.compression;
  const next: Watch = compressed
    ? { offset: tail.end, round: watch.round + 1, compression: tail.compression, reply: tail.reply }
    : { ...watch, offset: tail.end, reply: tail.reply ?? watch.reply };
  // A resume has its own brief, and Gemini CLI forgets its count.
  if (moment === "start")
    return { next: { ...next, round: watch.round + 1, reply: undefined, foreseenAt: undefined } };
  if (compressed && !watch.foreseenAt) return { next, due: watch.round };

  const answered = next.foreseenAt !== undefined && next.foreseenAt !== next.reply?.id;
  // A new prompt with no reply since: the turn was interrupted, and the brief never sent.
  if (answered || (next.foreseenAt && moment === "prompt"))
    Object.assign(next, { round: next.round + 1, foreseenAt: undefined, misjudged: answered });
  const { reply, misjudged, foreseenAt } = next;
  if (moment === "stop" || !reply || misjudged || foreseenAt || reply.tokens < limitFor(env, cwd))
    return { next };
  return { next: { ...next, foreseenAt: reply.id }, due: next.round };
}

/** Exactly one call is told of each compression, even when parallel tool calls start their hooks together. */
export function unannouncedStart(env: Env, call: Call): Call["unannounced"] {
  const transcript = transcriptOf(call);
  if (!transcript) return undefined;
  const note = (name: string): string => notePath(env, call.report.sessionId, name);
  const before = textAt(note("compression.json"));
  const watch = watchIn(before);
  const tail = readTail(transcript.path, watch.offset);
  const { next, due } = advance(watch, tail, call, env);
  const own = `${process.pid} ${performance.now()}`;
  const claimed =
    due !== undefined &&
    readOrCreate(note(`brief-${due}-${watch.compression ?? "first"}`), () => own) === own;
  if (JSON.stringify(next) !== before) writePrivateFile(note("compression.json"), JSON.stringify(next));
  if (claimed) return "compact";
  // `/resume` goes to another session without a SessionStart.
  return tail.reopened && !tail.compression && call.report.moment === "prompt" ? "resume" : undefined;
}
