import { isIPv6 } from "node:net";
import { holderOf } from "@/lib/auth/authenticate";
import type { Caller } from "@/lib/auth/caller";
import { hashSecret } from "@/lib/auth/secrets";
import { bearerToken } from "@/lib/auth/token-caller";
import type { Env, Runtime } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import { clip, plural } from "@/lib/core/text";
import { Allowances, type Quota } from "./allowances";
import { LIMITS } from "./limits";
import { TooManyRequests } from "./too-many";

interface Rates {
  credential: number;
  address: number;
}

export interface Arrival {
  address: string;
  /** Those that carry a credential. */
  headers: Headers;
  /** Counted apart, so that strangers behind the same proxy cannot make a server look dead. */
  isHealthCheck: boolean;
}

interface Sender {
  key: string;
  quota: Quota;
  who: string;
  setting: string;
}

const MAX_KNOWN = 10_000;
const SETTINGS = { credential: "WATCHBILL_RATE_LIMIT", address: "WATCHBILL_ANONYMOUS_RATE_LIMIT" };

function rateOf(env: Env, kind: keyof Rates): number {
  const value = env[SETTINGS[kind]]?.trim();
  if (!value) return LIMITS.perSecond[kind];
  if (/^[1-9]\d{0,8}$/.test(value)) return Number(value);
  throw new WatchbillError(
    "invalid_input",
    `${SETTINGS[kind]} must be a whole number of requests a second, from 1 up, not "${clip(value, 80)}".`,
  );
}

/** Whoever has one IPv6 address has the rest of its /64. */
export function networkOf(address: string): string {
  if (!isIPv6(address) || address.includes(".")) return address;
  const [head = [], tail = []] = address.split("::").map((half) => (half ? half.split(":") : []));
  const groups = [...head, ...Array<string>(8 - head.length - tail.length).fill("0"), ...tail];
  return groups.slice(0, 4).join(":");
}

function senderOfCredential(caller: Caller, digest: string, rates: Rates): Sender {
  const factor = caller.kind === "machine" ? LIMITS.machineFactor : 1;
  return {
    key: caller.kind === "person" ? caller.id : digest,
    quota: { perSecond: rates.credential * factor, open: LIMITS.open.credential * factor },
    who: "this credential",
    setting: SETTINGS.credential,
  };
}

function senderOfAddress({ address, isHealthCheck }: Arrival, rates: Rates): Sender {
  return {
    key: `${isHealthCheck ? "health" : "address"} ${networkOf(address)}`,
    quota: { perSecond: rates.address, open: LIMITS.open.address },
    who: "this address without a valid credential",
    setting: SETTINGS.address,
  };
}

/** Counts a request, and returns the function to call when it has ended. Throws `TooManyRequests`. */
export type RateLimiter = (arrival: Arrival) => Promise<() => void>;

export function createRateLimiter(runtime: Runtime): RateLimiter {
  const rates = { credential: rateOf(runtime.env, "credential"), address: rateOf(runtime.env, "address") };
  const allowances = new Allowances();
  /** Credentials that have once been good. This chooses a bucket, and admits nobody. */
  const known = new Map<string, Sender>();

  /** A made-up credential counts against its address, or each would bring a new bucket. */
  async function senderOf(arrival: Arrival): Promise<Sender> {
    const { headers, isHealthCheck } = arrival;
    const credential = bearerToken(headers) ?? headers.get("cookie");
    if (isHealthCheck || !credential) return senderOfAddress(arrival, rates);
    const digest = hashSecret(credential);
    const seen = known.get(digest);
    if (seen) return seen;
    const caller = await holderOf(runtime, headers).catch(() => null);
    if (!caller || caller.kind === "anonymous") return senderOfAddress(arrival, rates);
    if (known.size >= MAX_KNOWN) known.clear();
    const sender = senderOfCredential(caller, digest, rates);
    known.set(digest, sender);
    return sender;
  }

  return async (arrival) => {
    const { key, quota, who, setting } = await senderOf(arrival);
    const admission = allowances.take(key, quota, performance.now());
    if ("release" in admission) return admission.release;
    const { over, waitSeconds } = admission;
    throw new TooManyRequests(
      over === "rate"
        ? `Over ${plural(quota.perSecond, "request")} a second have come from ${who}. Wait ${plural(waitSeconds, "second")}, or raise ${setting} on the server.`
        : `${plural(quota.open, "request")} from ${who} are still open. Close some, streams included.`,
      waitSeconds,
    );
  };
}
