import { recordDenial } from "@/lib/audit/record";
import { inPassing } from "@/lib/core/background";
import type { Runtime } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import { type Caller, roleSchema } from "./caller";
import { hashSecret } from "./secrets";

/** Noting every use would turn each read into a write. */
const NOTE_USE_EVERY_MS = 60_000;

export function bearerToken(headers: Headers): string | undefined {
  return /^Bearer\s+(\S+)\s*$/i.exec(headers.get("authorization") ?? "")?.[1];
}

export async function callerOfToken(runtime: Runtime, secret: string): Promise<Caller> {
  const token = await runtime.store.read.token.findUnique({
    where: { hash: hashSecret(secret) },
    include: { seat: { select: { id: true, name: true } } },
  });
  if (!token) {
    throw new WatchbillError(
      "unauthenticated",
      "The token is not known to this server. An admin can create another.",
    );
  }
  const caller: Caller = token.seat
    ? { kind: "seat", ...token.seat, sessionId: null }
    : token.host
      ? { kind: "machine", name: token.host, host: token.host }
      : { kind: "script", id: token.id, name: token.label, role: roleSchema.parse(token.role) };

  const now = runtime.now();
  const { lastUsedAt, revokedAt } = token;
  const noted = lastUsedAt && now.getTime() - lastUsedAt.getTime() <= NOTE_USE_EVERY_MS;
  if (!noted || (revokedAt && lastUsedAt < revokedAt)) {
    await inPassing("note a token's use", token.id, () =>
      runtime.store.write((tx) => tx.token.update({ where: { id: token.id }, data: { lastUsedAt: now } })),
    );
    if (revokedAt) await recordDenial({ ...runtime, caller }, "token.use", `${token.prefix}… is revoked.`);
  }
  if (revokedAt) {
    throw new WatchbillError("unauthenticated", "The token has been revoked. An admin can create another.");
  }
  return caller;
}
