import { createHmac } from "node:crypto";

/** A webhook's request as GitHub makes it. */
export function delivery(secret: string, event: string, payload: object, { form = false } = {}) {
  const json = JSON.stringify(payload, null, 1);
  const body = form ? new URLSearchParams({ payload: json }).toString() : json;
  const headers = {
    "content-type": form ? "application/x-www-form-urlencoded" : "application/json",
    "x-github-event": event,
    "x-hub-signature-256": `sha256=${createHmac("sha256", secret).update(body).digest("hex")}`,
  };
  return { body, headers };
}
