import type { Runtime } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import { ANONYMOUS, type Caller, roleSchema } from "./caller";
import { hashSecret } from "./secrets";

/** Noting every use would turn each read into a write. */
const NOTE_USE_EVERY_MS = 60_000;

async function callerOfToken(runtime: Runtime, secret: string): Promise<Caller> {
  const token = await runtime.store.read.token.findUnique({
    where: { hash: hashSecret(secret) },
    include: { seat: { select: { id: true, name: true } } },
  });
  if (!token || token.revokedAt) {
    const cause = token ? "has been revoked" : "is not known to this server";
    throw new WatchbillError("unauthenticated", `The token ${cause}. An admin can create another.`);
  }
  const now = runtime.now();
  if (!token.lastUsedAt || now.getTime() - token.lastUsedAt.getTime() > NOTE_USE_EVERY_MS) {
    await runtime.store.write((tx) =>
      tx.token.update({ where: { id: token.id }, data: { lastUsedAt: now } }),
    );
  }
  if (token.seat) return { kind: "seat", ...token.seat, sessionId: null };
  if (token.host) return { kind: "machine", name: token.host, host: token.host };
  return { kind: "script", id: token.id, name: token.label, role: roleSchema.parse(token.role) };
}

/** Looks the credential up on every request, so that a revocation takes effect at once. */
export async function authenticate(runtime: Runtime, headers: Headers): Promise<Caller> {
  const token = /^Bearer\s+(\S+)\s*$/i.exec(headers.get("authorization") ?? "")?.[1];
  return token ? callerOfToken(runtime, token) : ANONYMOUS;
}
