import { Refused } from "@/lib/client/refused";
import { WatchbillError } from "@/lib/core/errors";

/** The server cannot be used just now. The request may or may not have been carried out. */
export class Offline extends WatchbillError {
  constructor(message: string, options?: ErrorOptions) {
    super("unavailable", message, options);
  }
}

/** With these the server, or its proxy, has found fault with this one request. */
const ABOUT_THE_REQUEST = [400, 403, 409, 413, 422, 500];

export function isOutage(error: unknown): boolean {
  return !(error instanceof Refused && ABOUT_THE_REQUEST.includes(error.status));
}

/** Sending the same again soon would not help. */
export function isFinal(error: unknown): boolean {
  return error instanceof Refused && !isOutage(error) && error.status !== 409 && error.status !== 500;
}
