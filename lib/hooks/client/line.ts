import { request as plainRequest } from "node:http";
import type { Connection } from "@/lib/client/connection";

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

function read<T>(url: string, status: number, text: string): T {
  let answer: T & { error?: { message?: string } };
  try {
    answer = Object(JSON.parse(text));
  } catch {
    throw new Error(`${url} answered ${status}, but not as Watchbill does.`);
  }
  if (status >= 200 && status < 300) return answer;
  const message = String(answer.error?.message ?? `${url} answered ${status}.`);
  throw status >= 500 || status === 401 || status === 429 ? new Error(message) : new Refusal(message);
}

/** On node:http, since `fetch` takes longer to load than a whole call of the hook may. */
export function openLine({ url, token }: Connection, firstAnswerBy: number): Line {
  let answered = false;
  return {
    async send<T>(path: string, body?: object) {
      const request = url.startsWith("https:") ? (await import("node:https")).request : plainRequest;
      const patience = answered
        ? LATER_ANSWER_WITHIN_MS
        : Math.max(FIRST_ANSWER_AT_LEAST_MS, firstAnswerBy - Date.now());
      const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
      const [status, text] = await new Promise<[number, string]>((resolve, reject) => {
        const fail = (why: string): void => reject(new Error(`The server at ${url} ${why}.`));
        const sent = request(
          `${url}/api/v1${path}`,
          { method: body ? "POST" : "GET", headers },
          (response) => {
            const parts: Buffer[] = [];
            response.on("data", (part: Buffer) => parts.push(part));
            response.on("end", () => resolve([response.statusCode ?? 0, Buffer.concat(parts).toString()]));
            response.on("error", () => fail("broke off its answer"));
          },
        );
        sent.on("error", () => fail("cannot be reached"));
        const timer = setTimeout(() => {
          fail("did not answer in time");
          sent.destroy();
        }, patience);
        sent.on("close", () => clearTimeout(timer));
        sent.end(body && JSON.stringify(body));
      });
      answered = true;
      return read<T>(url, status, text);
    },
  };
}
