import { z } from "zod";
import { VERSION } from "./version";

const ANSWER_WITHIN_MS = 10_000;

export const webhookUrlSchema = z
  .url({ protocol: /^https?$/, error: "Expected an address that starts with http:// or https://." })
  .max(2000)
  .refine((url) => !/^[^/]*\/\/[^/?#]*@/.test(url), "Leave the user name and password out.")
  .overwrite((url) => (URL.canParse(url) ? new URL(url).href : url));

export interface WebhookFault {
  /** Without the address, which may hold a key, and without the receiver's words. */
  message: string;
  /** How long the receiver asked to be left alone. */
  retryAfterMs?: number;
}

function faultOf(error: unknown): string {
  if (error instanceof Error && error.name === "TimeoutError")
    return `The webhook did not answer in ${ANSWER_WITHIN_MS / 1000} seconds.`;
  const { code } = Object(Object(error).cause) as { code?: unknown };
  return `The webhook could not be reached${typeof code === "string" ? ` (${code})` : ""}.`;
}

/** Posts JSON, and follows no redirect. Null once the receiver has taken it. */
export async function postWebhook(
  url: string,
  body: string,
  headers: Record<string, string> = {},
): Promise<WebhookFault | null> {
  try {
    const response = await fetch(url, {
      method: "POST",
      headers: { "content-type": "application/json", "user-agent": `Watchbill/${VERSION}`, ...headers },
      body,
      redirect: "manual",
      signal: AbortSignal.timeout(ANSWER_WITHIN_MS),
    });
    await response.body?.cancel();
    if (response.ok) return null;
    const redirected =
      response.status >= 300 && response.status < 400 ? ", a redirect, which is not followed" : "";
    return {
      message: `The webhook answered ${response.status}${redirected}.`,
      retryAfterMs: Number(response.headers.get("retry-after")) * 1000 || undefined,
    };
  } catch (error) {
    return { message: faultOf(error) };
  }
}
