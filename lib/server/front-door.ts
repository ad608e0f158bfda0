import type { IncomingMessage, ServerResponse } from "node:http";
import type { ErrorCode } from "@/lib/core/errors";
import { LIMITS, sizeInWords } from "@/lib/limits/limits";
import { bodyTooLarge } from "@/lib/rest/body";
import { refusalOf } from "./guard";
import { sendWhole } from "./outbound";
import { ADDRESS_HEADER, isApiPath, PATH_HEADER } from "./request-facts";
import { securityHeaders } from "./security-headers";
import type { ServerSettings } from "./settings";

const METHODS = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"];

type Objection = [status: number, code: ErrorCode, message: string];

function clientAddress(settings: ServerSettings, request: IncomingMessage): string {
  // The last entry is the proxy's own. The client may have written those before it.
  const forwarded = String(request.headers["x-forwarded-for"] ?? "")
    .split(",")
    .at(-1);
  const address = (settings.trustProxy && forwarded?.trim()) || request.socket.remoteAddress;
  return address?.slice(0, 64) ?? "an unknown address";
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

function objectionTo(settings: ServerSettings, request: IncomingMessage): Objection | null {
  const { headers, url = "", method = "" } = request;
  const refusal = refusalOf(settings, headers);
  if (refusal) return [403, "forbidden", refusal];
  if (!METHODS.includes(method)) return [405, "invalid_input", `Nothing here takes ${method}.`];
  if (url.length > LIMITS.urlBytes)
    return [414, "too_large", `The URL is over ${sizeInWords(LIMITS.urlBytes)}.`];
  if (!url.startsWith("/")) return [400, "invalid_input", "The path must start with /."];
  if (!isDecodable(url)) return [400, "invalid_input", "The path has a broken percent escape."];
  // REST and MCP have limits of their own.
  if (!isApiPath(url) && Number(headers["content-length"]) > LIMITS.bodyBytes.form)
    return [413, "too_large", bodyTooLarge(LIMITS.bodyBytes.form).message];
  return null;
}

/** A form that is sent before its script has loaded. No page takes a body, so none ever reaches Next. */
function isWriteToPage({ url = "", method = "" }: IncomingMessage, dev: boolean): boolean {
  const isPage = !isApiPath(url) && !url.startsWith("/api/auth/") && !(dev && url.startsWith("/__nextjs"));
  return isPage && !["GET", "HEAD"].includes(method);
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

  const objection = objectionTo(settings, request);
  if (objection) {
    const [status, code, message] = objection;
    const body = Buffer.from(JSON.stringify({ error: { code, message } }));
    sendWhole(response, status, { "content-type": "application/json" }, body);
    return false;
  }
  if (isWriteToPage(request, dev)) {
    // Two slashes would name another host.
    sendWhole(response, 303, { location: url.replace(/^[/\\]+/, "/") }, Buffer.alloc(0));
    return false;
  }

  headers[ADDRESS_HEADER] = clientAddress(settings, request);
  headers[PATH_HEADER] = url;
  headers["x-forwarded-host"] = headers.host;
  headers["x-forwarded-proto"] = https ? "https" : "http";
  // Next takes the nonce for its scripts from the request.
  headers["content-security-policy"] = security.get("content-security-policy");
  return true;
}
