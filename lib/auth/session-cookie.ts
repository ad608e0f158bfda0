import { getToken } from "next-auth/jwt";
import { z } from "zod";
import type { Runtime } from "@/lib/core/context";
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

export async function callerOfCookie(runtime: Runtime, headers: Headers): Promise<Caller> {
  const cookie = headers.get("cookie");
  if (!cookie) return ANONYMOUS;
  const claims = sessionClaimsSchema.safeParse(
    await getToken({
      req: { headers: { cookie } },
      secret: runtime.secret,
      cookieName: cookieName(headers, "session"),
    }),
  );
  if (!claims.success) return ANONYMOUS;
  const person = await runtime.store.read.person.findFirst({
    where: { id: claims.data.personId, sessionEpoch: claims.data.epoch, removedAt: null },
  });
  return person ? callerOf(person) : ANONYMOUS;
}
