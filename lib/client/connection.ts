import type { Env } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import { credentialsPath, readCredentials } from "./credentials";

export interface Connection {
  /** Without a trailing slash. */
  url: string;
  token: string;
}

const LOOPBACK = ["127.0.0.1", "localhost", "[::1]"];

function parseUrl(text: string, setting: string = "WATCHBILL_URL"): URL {
  const url = URL.parse(text);
  if (url?.protocol === "http:" || url?.protocol === "https:") return url;
  throw new WatchbillError(
    "invalid_input",
    `${setting} is "${text}". Expected an address such as http://127.0.0.1:4747.`,
  );
}

/** Checked, and without a trailing slash. `setting` names where it was given. */
export function serverAddress(text: string, setting?: string): string {
  const url = parseUrl(text, setting);
  return url.origin + url.pathname.replace(/\/+$/, "");
}

/** What is sent there crosses a network unencrypted. */
export function isInTheClear(address: string): boolean {
  const { protocol, hostname } = parseUrl(address);
  return protocol === "http:" && !LOOPBACK.includes(hostname) && !/^127(\.\d+){3}$/.test(hostname);
}

function sameServer(a: URL, b: URL): boolean {
  const bothLocal = LOOPBACK.includes(a.hostname) && LOOPBACK.includes(b.hostname);
  return a.origin === b.origin || (bothLocal && a.port === b.port);
}

/** WATCHBILL_URL and WATCHBILL_TOKEN, else what the local server left in WATCHBILL_HOME. */
export function locateServer(env: Env, as: "script" | "machine"): Connection {
  const local = readCredentials(env);
  const url = parseUrl(
    env.WATCHBILL_URL?.trim() || local?.url || `http://127.0.0.1:${env.WATCHBILL_PORT || 4747}`,
  );
  // The local server's token is never sent to another server.
  const own = local && sameServer(url, parseUrl(local.url)) ? local : null;
  const token = env.WATCHBILL_TOKEN?.trim() || (as === "machine" ? own?.machineToken : own?.token);
  if (!token) {
    throw new WatchbillError(
      "unauthenticated",
      env.WATCHBILL_URL
        ? `There is no token for ${url.origin}. Set WATCHBILL_TOKEN to one from \`watchbill token create\`.`
        : `No server has left its credentials in ${credentialsPath(env)}. Start one with \`watchbill serve\`, or set WATCHBILL_URL and WATCHBILL_TOKEN.`,
    );
  }
  if (!/^[\x21-\x7e]+$/.test(token)) {
    throw new WatchbillError(
      "invalid_input",
      "WATCHBILL_TOKEN has characters that no token has. Copy it again.",
    );
  }
  return { url: serverAddress(url.href), token };
}
