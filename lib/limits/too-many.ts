import { WatchbillError } from "@/lib/core/errors";

export class TooManyRequests extends WatchbillError {
  readonly retryAfterSeconds: number;

  constructor(message: string, retryAfterSeconds: number) {
    super("rate_limited", message);
    this.retryAfterSeconds = retryAfterSeconds;
  }
}
