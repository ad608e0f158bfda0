import { encode } from "next-auth/jwt";
import { ROLES, type Role } from "@/lib/auth/caller";
import { type Grant, issueToken } from "@/lib/auth/issue-token";
import { removePerson } from "@/lib/auth/people/manage";
import { addPerson } from "@/lib/auth/people/rows";
import { cookieName } from "@/lib/auth/session-cookie";
import { setPassword } from "@/lib/auth/set-password";
import { revokeToken } from "@/lib/auth/tokens";
import { asSystem, type Runtime } from "@/lib/core/context";
import type { Seat } from "@/lib/db/types";

export interface TestCaller {
  /** Its name in the table. */
  as: string;
  headers: Record<string, string>;
  byCookie?: true;
  /** What it gets even where anyone is admitted. */
  alwaysGets?: 401 | 403;
}

/** Each of these takes the same way through the code as another, so a quick run does without. */
const THOROUGH = [
  "reader by cookie",
  "operator by cookie",
  "own machine, naming the seat",
  "other machine, naming the seat",
  "made-up token",
  "admin's cookie after changePassword",
];

/** Credentials for a server at `url`, as signing in and `token create` would give them. */
export function credentials(runtime: Runtime, url: string) {
  const system = asSystem(runtime);
  const { host, origin } = new URL(url);
  return {
    async token(grant: Grant) {
      const { id, token } = await runtime.store.write((tx) =>
        issueToken(tx, system, grant, `test ${grant.kind}`),
      );
      return { headers: { authorization: `Bearer ${token}` }, revoke: () => revokeToken(system, { id }) };
    },
    async person(name: string, role: Role) {
      const row = await runtime.store.write((tx) =>
        addPerson(tx, runtime, { name, role, passwordHash: "none" }),
      );
      const salt = cookieName(new Headers({ host }), "session");
      const token = { personId: row.id, epoch: row.sessionEpoch };
      return {
        headers: { host, origin, cookie: `${salt}=${await encode({ token, secret: runtime.secret, salt })}` },
        remove: () => removePerson(system, { name }),
        changePassword: () =>
          runtime.store.write((tx) => setPassword(tx, runtime, row, "new", "password.change")),
      };
    },
  };
}

/** Every kind of caller. "Own" is `own` and its machine, "other" is `other` and its. */
export async function everyCaller(runtime: Runtime, url: string, own: Seat, other: Seat) {
  const { token, person } = credentials(runtime, url);
  const callers: Record<string, TestCaller> = { anonymous: { as: "anonymous", headers: {} } };
  for (const role of ROLES) {
    callers[role] = { as: role, headers: (await token({ kind: "script", role })).headers };
    callers[`${role} by cookie`] = {
      as: role,
      byCookie: true,
      headers: (await person(`the ${role}`, role)).headers,
    };
  }
  for (const [whose, seat] of Object.entries({ own, other })) {
    const machine = (await token({ kind: "machine", host: seat.host })).headers;
    callers[`${whose} seat`] = {
      as: `${whose} seat`,
      headers: (await token({ kind: "seat", seatId: seat.id })).headers,
    };
    callers[`${whose} machine`] = { as: `${whose} machine`, headers: machine };
    const headers = { ...machine, "x-watchbill-seat": own.name };
    callers[`${whose} machine, naming the seat`] =
      seat === own ? { as: "own seat", headers } : { as: "nobody", alwaysGets: 403, headers };
  }

  const revoked = await token({ kind: "script", role: "admin" });
  await revoked.revoke();
  callers["revoked admin"] = { as: "nobody", alwaysGets: 401, headers: revoked.headers };
  callers["made-up token"] = {
    as: "nobody",
    alwaysGets: 401,
    headers: { authorization: "Bearer wb_nothing" },
  };
  for (const end of ["remove", "changePassword"] as const) {
    const admin = await person(`admin ${end}`, "admin");
    await admin[end]();
    callers[`admin's cookie after ${end}`] = { as: "anonymous", byCookie: true, headers: admin.headers };
  }
  if (process.env.WATCHBILL_TEST_QUICK) for (const name of THOROUGH) delete callers[name];
  return callers;
}
