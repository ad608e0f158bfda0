import { LIMITS } from "./limits";

export interface Quota {
  perSecond: number;
  open: number;
}

export type Admission = { release(): void } | { over: "rate" | "open"; waitSeconds: number };

interface Bucket {
  tokens: number;
  at: number;
  open: number;
}

const MAX_SENDERS = 50_000;

/** A token bucket, and a count of requests under way, for each sender. */
export class Allowances {
  private readonly buckets = new Map<string, Bucket>();

  /** `now` is in milliseconds, on a clock that never goes back. */
  take(sender: string, { perSecond, open }: Quota, now: number): Admission {
    const capacity = perSecond * LIMITS.burstSeconds;
    const bucket = this.buckets.get(sender) ?? this.add(sender, { tokens: capacity, at: now, open: 0 });
    bucket.tokens = Math.min(capacity, bucket.tokens + ((now - bucket.at) / 1000) * perSecond);
    bucket.at = now;
    if (bucket.tokens < 1) return { over: "rate", waitSeconds: Math.ceil((1 - bucket.tokens) / perSecond) };
    if (bucket.open >= open) return { over: "open", waitSeconds: 5 };
    bucket.tokens--;
    bucket.open++;
    return { release: () => void bucket.open-- };
  }

  private add(sender: string, bucket: Bucket): Bucket {
    if (this.buckets.size >= MAX_SENDERS) {
      for (const [other, { open }] of this.buckets) if (open === 0) this.buckets.delete(other);
    }
    this.buckets.set(sender, bucket);
    return bucket;
  }
}
