import type { IncomingHttpHeaders } from "node:http";
import { isIP } from "node:net";
import { hostname as machineName } from "node:os";
import { clip } from "@/lib/core/text";
import { hostnameOf, isLoopback, type ServerSettings } from "./settings";

function isOwnName(settings: ServerSettings, name: string): boolean {
  const { host, publicUrl, allowedHosts } = settings;
  if (isLoopback(name) || [host.toLowerCase(), publicUrl?.hostname, ...allowedHosts].includes(name))
    return true;
  // Another site can point a name of its own at this server, but never an address.
  const isAddress = name.startsWith("[") || isIP(name) !== 0;
  return !isLoopback(host) && (isAddress || name === machineName().toLowerCase());
}

/** Why the request is turned away, or null. This keeps other sites' pages from using a person's browser. */
export function refusalOf(settings: ServerSettings, headers: IncomingHttpHeaders): string | null {
  const { host = "", origin } = headers;
  const name = hostnameOf(host);
  if (name === null || !isOwnName(settings, name)) {
    return `This server does not answer to "${clip(host, 80)}". If that is its name, add it to WATCHBILL_ALLOWED_HOSTS.`;
  }
  if (origin === undefined || URL.parse(origin)?.host === host.toLowerCase()) return null;
  if (origin === settings.publicUrl?.origin) {
    return "The proxy in front of this server replaced the Host header. Have it pass the header on.";
  }
  return `Requests from pages of "${clip(origin, 80)}" are refused. Only Watchbill's own pages may call it from a browser.`;
}
