import type { z } from "zod";
import { clip, oneLine } from "@/lib/core/text";
import { VERSION } from "@/lib/core/version";
import { LIMITS } from "@/lib/limits/limits";
import { readAtMost } from "@/lib/limits/read-at-most";
import { redactText } from "@/lib/transcripts/redact";
import type { Endpoint } from "./endpoint";

const ROUTES = { embeddings: "embeddings", chat: "chat/completions" };
/** llama.cpp answers 500 to a text that is too long. */
const MAY_BE_THE_INPUT = [400, 413, 422, 500];

const REMEDIES: Record<number, string> = {
  401: "Check its key.",
  403: "Check its key.",
  404: "Check its address and the model's name.",
  429: "It is limiting requests.",
};

/** Its message names neither the address nor any text, so anyone on the team may read it. */
export class ModelFault extends Error {
  constructor(
    message: string,
    /** Another text might have been answered. */
    readonly mayBeTheInput: boolean = false,
    /** The endpoint's own words, for an admin's test. */
    readonly detail: string = "",
  ) {
    super(message);
  }
}

async function readBody({ body }: Response): Promise<string | null> {
  const bytes = await readAtMost(body, LIMITS.answerBytes.model);
  return bytes && new TextDecoder().decode(bytes);
}

function parse(text: string | null): unknown {
  try {
    return JSON.parse(text ?? "");
  } catch {
    return null;
  }
}

function refusal({ kind, key }: Endpoint, status: number, answer: unknown): ModelFault {
  const { error } = Object(answer) as { error?: unknown };
  const said: unknown = Object(error).message ?? error;
  const detail = typeof said === "string" ? redactText(key ? said.replaceAll(key, "[REDACTED]") : said) : "";
  const remedy =
    status >= 300 && status < 400 ? "Redirects are not followed: give the final address." : REMEDIES[status];
  const message = `The ${kind} endpoint answered ${status}. ${remedy ?? "See its log."}`;
  return new ModelFault(message, MAY_BE_THE_INPUT.includes(status), clip(oneLine(detail), 300));
}

function unreachable({ kind }: Endpoint, error: unknown, timeoutMs: number): ModelFault {
  if (Object(error).name === "TimeoutError")
    return new ModelFault(`The ${kind} endpoint did not answer in ${timeoutMs / 1000} seconds.`);
  const { code } = Object(Object(error).cause) as { code?: unknown };
  const cause = typeof code === "string" ? ` (${code})` : "";
  return new ModelFault(`The ${kind} endpoint could not be reached${cause}. Check that it is running.`);
}

/** One request to an OpenAI-compatible endpoint. All that it throws is a `ModelFault`. */
export async function ask<T>(
  endpoint: Endpoint,
  request: object,
  schema: z.ZodType<T>,
  timeoutMs: number,
): Promise<T> {
  const { kind, url, model, key, flaw } = endpoint;
  if (flaw) throw new ModelFault(flaw);
  const { status, answer } = await fetch(`${url}/${ROUTES[kind]}`, {
    method: "POST",
    headers: {
      "content-type": "application/json",
      "user-agent": `Watchbill/${VERSION}`,
      ...(key && { authorization: `Bearer ${key}` }),
    },
    body: JSON.stringify({ model, ...request }),
    redirect: "manual",
    signal: AbortSignal.timeout(timeoutMs),
  })
    .then(async (response) => ({ status: response.status, answer: parse(await readBody(response)) }))
    .catch((error: unknown) => Promise.reject(unreachable(endpoint, error, timeoutMs)));
  if (status >= 300) throw refusal(endpoint, status, answer);
  const parsed = schema.safeParse(answer);
  if (parsed.success) return parsed.data;
  throw new ModelFault(
    `The ${kind} endpoint's answer is not in OpenAI's format. Check its address and model.`,
    true,
  );
}
