import { z } from "zod";
import { VERSION } from "@/lib/core/version";
import { LIMITS, sizeInWords } from "@/lib/limits/limits";
import { readAtMost } from "@/lib/limits/read-at-most";
import {
  badToken,
  denied,
  down,
  GithubError,
  garbled,
  needsToken,
  notFound,
  rejected,
  timedOut,
} from "./failures";
import { halt, haltForLimit, type Link, noteQuota, quoteReason, signalsLimit } from "./link";
import { pauseOf } from "./standing";

const MAX_REDIRECTS = 3;
export const TOKEN_SHAPE = /^[\x21-\x7e]{1,1000}$/;

interface Request {
  url: string;
  /** Given for a REST write only. */
  method?: "POST" | "DELETE";
  body?: unknown;
  etag?: string | null;
}

export interface Answer {
  status: number;
  headers: Headers;
  text: string;
}

/** Gives a 2xx or 304 answer, and throws a `GithubError` for anything else. */
export async function send(link: Link, request: Request): Promise<Answer> {
  const { token } = link.credential;
  const stopped = link.fault ?? pauseOf(link, token !== null, link.now());
  if (stopped) throw halt(link, stopped);
  if (token && !TOKEN_SHAPE.test(token))
    throw halt(link, badToken("The GitHub token holds characters that no token has."));
  if (!URL.canParse(request.url)) throw halt(link, down("its configured address is not a URL"));

  const answer = await exchange(link, request).catch((error: unknown) => {
    if (error instanceof GithubError) throw error;
    throw halt(link, link.deadline.aborted ? timedOut() : down(`it could not be reached${codeOf(error)}`));
  });
  noteQuota(link, answer.headers);
  if (answer.status < 300 || answer.status === 304) return answer;
  if (request.method && answer.status === 422)
    throw new GithubError(rejected(quoteReason(link, reasonIn(answer.text) ?? "HTTP 422.")), answer.status);
  throw refusalOf(link, answer);
}

export function parseJson(link: Link, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw halt(link, garbled());
  }
}

async function exchange(link: Link, { url, method, body, etag }: Request): Promise<Answer> {
  const { token } = link.credential;
  const init: RequestInit = {
    method: method ?? (body ? "POST" : "GET"),
    body: body ? JSON.stringify(body) : undefined,
    headers: {
      accept: "application/vnd.github+json",
      "user-agent": `watchbill/${VERSION}`,
      "x-github-api-version": "2022-11-28",
      ...(token ? { authorization: `Bearer ${token}` } : {}),
      ...(body ? { "content-type": "application/json" } : {}),
      ...(etag ? { "if-none-match": etag } : {}),
    },
    redirect: "manual",
    signal: link.deadline,
  };
  let address = new URL(url);
  for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
    const response = await fetch(address, init);
    const { status, headers } = response;
    const text = await readBody(link, response);
    const location = status >= 300 && status < 400 && headers.get("location");
    if (!location) return { status, headers, text };
    const next = new URL(location, address);
    if (next.origin !== address.origin)
      throw halt(link, down("it redirected to another host, which is not followed"));
    address = next;
  }
  throw halt(link, down("it redirected too many times"));
}

async function readBody(link: Link, response: Response): Promise<string> {
  const bytes = await readAtMost(response.body, LIMITS.answerBytes.github);
  if (bytes) return new TextDecoder().decode(bytes);
  throw halt(link, down(`its answer was larger than ${sizeInWords(LIMITS.answerBytes.github)}`));
}

function refusalOf(link: Link, { status, headers, text }: Answer): GithubError {
  if (status === 401) {
    const refusal = link.credential.token ? badToken() : needsToken();
    return halt(link, refusal, status);
  }
  if (status === 404 || status === 410) return new GithubError(notFound("it"), status);
  if (status !== 403 && status !== 429 && status !== 451) {
    return halt(link, down(`it answered with HTTP ${status}`), status);
  }
  const reason = reasonIn(text) ?? `HTTP ${status}.`;
  if (status === 429 || signalsLimit(headers) || /rate limit|abuse/i.test(reason))
    return haltForLimit(link, headers);
  const accepted = headers.get("x-accepted-github-permissions");
  return new GithubError(
    denied(quoteReason(link, accepted ? `${reason} (needs ${accepted})` : reason)),
    status,
  );
}

function reasonIn(text: string): string | null {
  try {
    return z.object({ message: z.string() }).parse(JSON.parse(text)).message;
  } catch {
    return null;
  }
}

/** Only the code: the message of a failed `fetch` can hold the request's headers. */
function codeOf(error: unknown): string {
  const parsed = z.object({ cause: z.object({ code: z.string().regex(/^\w{1,60}$/) }) }).safeParse(error);
  return parsed.success ? ` (${parsed.data.cause.code})` : "";
}
