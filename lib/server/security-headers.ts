import { randomBytes } from "node:crypto";

function contentPolicy(dev: boolean): string {
  const nonce = randomBytes(16).toString("base64");
  return [
    "default-src 'self'",
    `script-src 'self' 'nonce-${nonce}'${dev ? " 'unsafe-eval'" : ""}`,
    // Charts and pop-overs are placed by style attributes.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join("; ");
}

/** Made for each response, since the policy holds a nonce. */
export function securityHeaders(options: { dev: boolean; https: boolean }): Map<string, string> {
  const headers = new Map([
    ["content-security-policy", contentPolicy(options.dev)],
    ["cross-origin-opener-policy", "same-origin"],
    ["cross-origin-resource-policy", "same-origin"],
    // One-time links hold their token in the URL.
    ["referrer-policy", "same-origin"],
    ["x-content-type-options", "nosniff"],
    ["x-frame-options", "DENY"],
  ]);
  if (options.https) headers.set("strict-transport-security", "max-age=15552000");
  return headers;
}
