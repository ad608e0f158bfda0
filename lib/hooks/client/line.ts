import type { Connection } from "@/lib/client/connection";
import { messageOf } from "@/lib/core/errors";
import { type HttpAnswer, httpRequest } from "./http";

/** A process that was slow to start still gives the server this long. */
const FIRST_ANSWER_AT_LEAST_MS = 300;
/** A server that has answered is there, and is given longer for the work it has asked for. */
const LATER_ANSWER_WITHIN_MS = 4000;

/** The server understood, and said no. Sending the same again would not help. */
export class Refusal extends Error {
  override readonly name = "Refusal";
}

export interface Line {
  /** `path` is below /api/v1. Without a body it is a GET. */
  send<T>(path: string, body?: object): Promise<T>;
}

function read<T>(url: string, { status, body }: HttpAnswer): T {
  let answer: T & { error?: { message?: string } };
  try {
    answer = Object(JSON.parse(body));
  } catch {
    throw new Error(`${url} answered ${status}, but not as Watchbill does.`);
  }
  if (status >= 200 && status < 300) return answer;
  const message = String(answer.error?.message ?? `${url} answered ${status}.`);
  throw status >= 500 || status === 401 || status === 429 ? new Error(message) : new Refusal(message);
}

export function openLine({ url, token }: Connection, firstAnswerBy: number): Line {
  let answered = false;
  return {
    async send<T>(path: string, body?: object) {
      const patience = answered
        ? LATER_ANSWER_WITHIN_MS
        : Math.max(FIRST_ANSWER_AT_LEAST_MS, firstAnswerBy - Date.now());
      const answer = await httpRequest(
        new URL(`${url}/api/v1${path}`),
        token,
        body && JSON.stringify(body),
        patience,
      ).catch((cause: unknown) => {
        throw new Error(`The server at ${url} ${messageOf(cause)}.`, { cause });
      });
      answered = true;
      return read<T>(url, answer);
    },
  };
}
