import { watchAccess } from "@/lib/auth/access-watch";
import type { Caller } from "@/lib/auth/caller";
import type { Runtime } from "@/lib/core/context";
import { isWholeJson } from "./respond";

/** Not when the credential merely could not be checked: a write that is under way may well succeed. */
function refusal(lost: AbortSignal): Promise<never> {
  return new Promise((_resolve, reject) =>
    lost.addEventListener("abort", () => lost.reason.code === "unauthenticated" && reject(lost.reason)),
  );
}

/** A change stream just ends. A file is broken off, so that nobody takes a part of it for the whole. */
function cutOffAt(lost: AbortSignal, response: Response, onEnd: () => void): Response {
  const isEvents = response.headers.get("content-type") === "text/event-stream";
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>({
    start: (controller) =>
      lost.addEventListener("abort", () =>
        isEvents ? controller.terminate() : controller.error(lost.reason),
      ),
  });
  // A failure reaches whoever reads the response.
  response.body?.pipeTo(writable, { signal: lost }).then(onEnd, onEnd);
  return new Response(readable, response);
}

/**
 * Answers only for as long as the credential stands for `holder`. A long poll is then refused, and a stream cut.
 * `lost` is aborted at that moment, and `ended` also when the client leaves.
 */
export async function whileAdmitted(
  runtime: Runtime,
  request: Request,
  holder: Caller,
  answer: (signals: { lost: AbortSignal; ended: AbortSignal }) => Promise<Response>,
): Promise<Response> {
  const { lost, close } = watchAccess(runtime, request.headers, holder);
  const refused = refusal(lost);
  const ended = new AbortController();
  for (const cause of [lost, request.signal]) {
    if (cause.aborted) ended.abort(cause.reason);
    else cause.addEventListener("abort", () => ended.abort(cause.reason));
  }
  let streams = false;
  try {
    const response = await Promise.race([refused, answer({ lost, ended: ended.signal })]);
    if (!isWholeJson(response)) lost.throwIfAborted();
    streams = response.body !== null && !isWholeJson(response);
    return streams ? cutOffAt(lost, response, close) : response;
  } finally {
    if (!streams) close();
  }
}
