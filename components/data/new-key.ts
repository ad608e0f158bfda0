/** For the Idempotency-Key header. A page served over plain HTTP has no `crypto.randomUUID`. */
export function newKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}
