import { createHmac, timingSafeEqual } from "node:crypto";

export const SIGNATURE_SHAPE = /^sha256=([0-9a-f]{64})$/i;

/** `body` must be the bytes as they arrived: parsing and printing them again changes the digest. */
export function isSigned(secret: string, body: Uint8Array, signature: string): boolean {
  const given = SIGNATURE_SHAPE.exec(signature)?.[1];
  return (
    given !== undefined &&
    timingSafeEqual(Buffer.from(given, "hex"), createHmac("sha256", secret).update(body).digest())
  );
}
