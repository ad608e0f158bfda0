import type { IncomingMessage, ServerResponse } from "node:http";
import { encode } from "next-auth/jwt";
import { ADMIN_WHO_CAN_SIGN_IN } from "@/lib/auth/people/rows";
import { callerOfCookie, cookieName, type SessionClaims } from "@/lib/auth/session-cookie";
import type { Runtime } from "@/lib/core/context";

/** REST and MCP still need a credential, and an invited person can still sign in as themselves. */
const NOT_A_PAGE = /^\/(?:api|_next|sign-in|join)(?:[/?]|$)/;

/** Signs whoever opens a page in as the admin, with the cookie that signing in would give. */
export async function letIn(
  runtime: Runtime,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const { method, url = "", headers: given } = request;
  if (method !== "GET" || NOT_A_PAGE.test(url) || !given.accept?.includes("text/html")) return;
  const headers = new Headers({ host: given.host ?? "", cookie: given.cookie ?? "" });
  if ((await callerOfCookie(runtime, headers)).kind === "person") return;
  const admin = await runtime.store.read.person.findFirst({
    where: ADMIN_WHO_CAN_SIGN_IN,
    orderBy: { createdAt: "asc" },
  });
  if (!admin) return;

  const name = cookieName(headers, "session");
  const token: SessionClaims = { personId: admin.id, epoch: admin.sessionEpoch };
  const cookie = `${name}=${await encode({ token, secret: runtime.secret, salt: name })}`;
  const others = (given.cookie ?? "").split(/;\s*/).filter((pair) => pair && !pair.startsWith(`${name}=`));
  given.cookie = [...others, cookie].join("; ");
  response.setHeader("set-cookie", `${cookie}; Path=/; HttpOnly; SameSite=Lax`);
}
