import { hash } from "node:crypto";
import { getToken } from "next-auth/jwt";
import { z } from "zod";
import type { Runtime } from "@/lib/core/context";
import { rowFinder } from "@/lib/db/find";
import { ANONYMOUS, type Caller } from "./caller";
import { callerOf } from "./people/rows";

/** All that the cookie holds. Name and role are looked up on each request. */
export const sessionClaimsSchema = z.object({ personId: z.string(), epoch: z.number() });
export type SessionClaims = z.infer<typeof sessionClaimsSchema>;

/** A browser shares cookies among all the ports of a host, so the name has to keep instances apart. */
export function cookieName(headers: Headers, purpose: string): string {
  const port = /:(\d{1,5})$/.exec(headers.get("host") ?? "")?.[1];
  return `watchbill${port ? `-${port}` : ""}.${purpose}`;
}

const MAX_OPENED = 1000;

/** Decrypting a cookie costs more than answering most requests. Only valid ones are kept, and only until they expire. */
const opened = new Map<string, { claims: SessionClaims; expiresAt: number }>();

async function claimsIn(cookie: string, name: string, secret: string): Promise<SessionClaims | null> {
  const key = hash("sha256", JSON.stringify([secret, name, cookie]));
  const known = opened.get(key);
  if (known && known.expiresAt > Date.now()) return known.claims;
  const token = await getToken({ req: { headers: { cookie } }, secret, cookieName: name });
  const { data: claims } = sessionClaimsSchema.safeParse(token);
  if (!claims) return null;
  if (opened.size >= MAX_OPENED) opened.clear();
  opened.set(key, { claims, expiresAt: (token?.exp ?? 0) * 1000 });
  return claims;
}

const findPerson = rowFinder("Person", "id");

export async function callerOfCookie(runtime: Runtime, headers: Headers): Promise<Caller> {
  const cookie = headers.get("cookie");
  const claims = cookie && (await claimsIn(cookie, cookieName(headers, "session"), runtime.secret));
  if (!claims) return ANONYMOUS;
  const person = await findPerson(runtime.store.read, { id: claims.personId });
  return person?.sessionEpoch === claims.epoch && !person.removedAt ? callerOf(person) : ANONYMOUS;
}
