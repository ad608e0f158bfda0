import { randomBytes } from "node:crypto";

function contentPolicy(dev: boolean): string {
  const nonce = randomBytes(16).toString("base64");
  return [
    "default-src 'none'",
    // A browser that knows 'strict-dynamic' ignores 'self', and runs only what has the nonce or is loaded by that.
    `script-src 'self' 'nonce-${nonce}' 'strict-dynamic'${dev ? " 'unsafe-eval'" : ""}`,
    `style-src 'self' ${dev ? "'unsafe-inline'" : `'nonce-${nonce}'`}`,
    // Gauges and charts that are drawn on the server are sized by style attributes.
    "style-src-attr 'unsafe-inline'",
    "img-src 'self'",
    "font-src 'self'",
    "connect-src 'self'",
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
    ["permissions-policy", "camera=(), geolocation=(), microphone=(), payment=(), usb=()"],
    // One-time links hold their token in the URL.
    ["referrer-policy", "same-origin"],
    ["x-content-type-options", "nosniff"],
    ["x-frame-options", "DENY"],
  ]);
  if (options.https) headers.set("strict-transport-security", "max-age=15552000");
  return headers;
}
