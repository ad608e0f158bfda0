import { isIPv6 } from "node:net";
import type { Env } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import { clip } from "@/lib/core/text";

const DEFAULT_PORT = "4747";
const DEFAULT_HOST = "127.0.0.1";

export interface ServerSettings {
  /** 0 for any free port. */
  port: number;
  host: string;
  /** Where people reach this server, when that is not where it listens. */
  publicUrl: URL | null;
  allowedHosts: string[];
  trustProxy: boolean;
}

function refuse(setting: string, value: string, expected: string): never {
  throw new WatchbillError("invalid_input", `${setting} must be ${expected}, not "${clip(value, 80)}".`);
}

function parsePort(setting: string, value: string): number {
  if (/^\d{1,5}$/.test(value) && Number(value) <= 65535) return Number(value);
  return refuse(setting, value, "a whole number from 0 to 65535");
}

function bracketed(host: string): string {
  return isIPv6(host) ? `[${host}]` : host;
}

/** The name in a Host header, as a browser would write it. Null for anything but a name and a port. */
export function hostnameOf(authority: string): string | null {
  if (/[\s/\\?#@*]/.test(authority)) return null;
  return URL.parse(`http://${authority}`)?.hostname ?? null;
}

function parseHost(value: string): string {
  const host = value.replace(/^\[(.*)\]$/, "$1");
  if (isIPv6(host) || (!host.includes(":") && hostnameOf(host))) return host;
  return refuse("--host", value, "a name or address without a port, such as 0.0.0.0");
}

function parsePublicUrl(value: string): URL {
  const url = URL.parse(value);
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url;
  return refuse("WATCHBILL_PUBLIC_URL", value, "a URL without a path, such as https://watchbill.example.com");
}

function parseAllowedHost(name: string): string {
  return hostnameOf(name) ?? refuse("WATCHBILL_ALLOWED_HOSTS", name, "host names, separated by commas");
}

export function readServerSettings(env: Env, flags: { port?: string; host?: string }): ServerSettings {
  const publicUrl = env.WATCHBILL_PUBLIC_URL?.trim();
  return {
    port:
      flags.port === undefined
        ? parsePort("WATCHBILL_PORT", env.WATCHBILL_PORT?.trim() || DEFAULT_PORT)
        : parsePort("--port", flags.port),
    host: parseHost(flags.host ?? DEFAULT_HOST),
    publicUrl: publicUrl ? parsePublicUrl(publicUrl) : null,
    allowedHosts: (env.WATCHBILL_ALLOWED_HOSTS?.match(/[^\s,]+/g) ?? []).map(parseAllowedHost),
    trustProxy: env.WATCHBILL_TRUST_PROXY?.trim() === "1",
  };
}

export function isLoopback(host: string): boolean {
  return /^(localhost|\[::1\]|127(\.\d+){3})$/.test(hostnameOf(bracketed(host)) ?? "");
}

/** How this machine reaches a server that listens on `host`. */
export function localUrl(host: string, port: number): string {
  const everywhere = host === "0.0.0.0" || host === "::";
  return new URL(`http://${everywhere ? DEFAULT_HOST : bracketed(host)}:${port}`).origin;
}
