import type { IncomingMessage, ServerResponse } from "node:http";
import { refusalOf } from "./guard";
import { ADDRESS_HEADER, PATH_HEADER } from "./request-facts";
import { securityHeaders } from "./security-headers";
import type { ServerSettings } from "./settings";

function clientAddress(settings: ServerSettings, request: IncomingMessage): string {
  // The last entry is the proxy's own. The client may have written those before it.
  const forwarded = String(request.headers["x-forwarded-for"] ?? "")
    .split(",")
    .at(-1);
  const address = (settings.trustProxy && forwarded?.trim()) || request.socket.remoteAddress;
  return address?.slice(0, 64) ?? "an unknown address";
}

function turnAway(response: ServerResponse, status: number, code: string, message: string): false {
  response.writeHead(status, { "content-type": "application/json" });
  response.end(JSON.stringify({ error: { code, message } }));
  return false;
}

/** Next would answer such a path with a bare 500. */
function isDecodable(url: string): boolean {
  try {
    decodeURIComponent(url.split("?")[0] ?? "");
    return true;
  } catch {
    return false;
  }
}

/** Answers a request that may not come in. Any other is given the headers that the routes rely on. */
export function admit(
  settings: ServerSettings,
  dev: boolean,
  request: IncomingMessage,
  response: ServerResponse,
): boolean {
  const { headers, url = "" } = request;
  const { publicUrl } = settings;
  const https = publicUrl?.protocol === "https:" && publicUrl.host === headers.host?.toLowerCase();
  const security = securityHeaders({ dev, https });
  response.setHeaders(security);

  const refusal = refusalOf(settings, headers);
  if (refusal) return turnAway(response, 403, "forbidden", refusal);
  if (!url.startsWith("/")) return turnAway(response, 400, "invalid_input", "The path must start with /.");

  if (!isDecodable(url))
    return turnAway(response, 400, "invalid_input", "The path has a broken percent escape.");

  headers[ADDRESS_HEADER] = clientAddress(settings, request);
  headers[PATH_HEADER] = url;
  headers["x-forwarded-host"] = headers.host;
  headers["x-forwarded-proto"] = https ? "https" : "http";
  // Next takes the nonce for its scripts from the request.
  headers["content-security-policy"] = security.get("content-security-policy");
  return true;
}
