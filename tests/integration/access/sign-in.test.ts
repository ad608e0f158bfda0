import { encode } from "next-auth/jwt";
import { expect, test } from "vitest";
import { authenticate } from "@/lib/auth/authenticate";
import { acceptInvitation } from "@/lib/auth/join";
import { changePassword } from "@/lib/auth/me";
import { invitePerson, renewLink } from "@/lib/auth/people/invite";
import { changeRole, removePerson } from "@/lib/auth/people/manage";
import type { SessionClaims } from "@/lib/auth/session-cookie";
import { signInWithGithub } from "@/lib/auth/sign-in";
import { countAttempt, THROTTLE } from "@/lib/auth/throttle";
import { openTeam, PASSWORD, tokenOf } from "./team";

async function browserOf(secret: string, claims: SessionClaims | null) {
  const salt = "watchbill-4747.session";
  const cookie = `${salt}=${await encode({ token: claims!, secret, salt })}`;
  return (extra: Record<string, string> = {}) => new Headers({ host: "127.0.0.1:4747", cookie, ...extra });
}

test("guesses sent together get five tries, then even the right password waits ten minutes", async () => {
  const { guess, clock, store } = await openTeam();
  const results = await Promise.allSettled(
    [1, 2, 3, 4, 5, 6, 7].map((n) => guess("ada", `wrong ${n}`, `10.0.0.${n}`)),
  );
  expect(results.filter(({ status }) => status === "fulfilled")).toHaveLength(5);
  expect(await store.read.auditEntry.count({ where: { outcome: "denied" } })).toBe(5);

  await expect(guess(" ADA", PASSWORD)).rejects.toThrow("Try again in 10 minutes");
  clock.advance(THROTTLE.windowMs - 1);
  await expect(guess("ada", PASSWORD)).rejects.toThrow("Try again in 1 minute.");
  clock.advance(1);
  expect(await guess("ada", PASSWORD)).not.toBeNull();
});

test("an address that tries many names is throttled, and other addresses are not", async () => {
  const { guess, runtime } = await openTeam();
  for (let n = 0; n < THROTTLE.perAddress; n++) await countAttempt(runtime, `name ${n}`, "10.0.0.1");
  await expect(guess("ada", PASSWORD, "10.0.0.1")).rejects.toMatchObject({ code: "rate_limited" });
  expect(await guess("ada", PASSWORD, "10.0.0.2")).not.toBeNull();
});

test("a new link lets a locked-out admin back in, and ends the old password", async () => {
  const { guess, runtime, system, visitor } = await openTeam();
  for (let n = 0; n < THROTTLE.perName; n++) await countAttempt(runtime, "ada", null);
  const token = tokenOf(await renewLink(system, { name: "ada" }));
  await acceptInvitation(visitor, { token, password: "a newer password" });
  expect(await guess("ada", "a newer password")).not.toBeNull();
  expect(await guess("ada", PASSWORD)).toBeNull();
});

test("a password typed as the name is stored nowhere", async () => {
  const { guess, store } = await openTeam();
  expect(await guess(PASSWORD, "ada")).toBeNull();
  const { person, auditEntry, passwordAttempt } = store.read;
  const rows = [await person.findMany(), await auditEntry.findMany(), await passwordAttempt.findMany()];
  expect(JSON.stringify(rows)).not.toContain(PASSWORD);
});

test("a session follows the person's role, and ends with their removal even if they come back", async () => {
  const { runtime, ada, join, guess } = await openTeam();
  await join("bo", "operator");
  const headers = await browserOf(runtime.secret, await guess("bo", PASSWORD));
  await changeRole(ada, { name: "bo", role: "viewer" });
  expect(await authenticate(runtime, headers())).toMatchObject({ name: "bo", role: "viewer" });
  await removePerson(ada, { name: "bo" });
  await invitePerson(ada, { name: "bo", role: "admin" });
  expect(await authenticate(runtime, headers())).toMatchObject({ kind: "anonymous" });
  expect(await guess("bo", PASSWORD)).toBeNull();
});

test("changing a password needs the current one, and ends the sessions opened with it", async () => {
  const { runtime, ada, guess } = await openTeam();
  const headers = await browserOf(runtime.secret, await guess("ada", PASSWORD));
  await expect(changePassword(ada, { current: "wrong", password: "a newer password" })).rejects.toThrow(
    "is wrong",
  );
  expect(await authenticate(runtime, headers())).toMatchObject({ name: "ada" });
  await changePassword(ada, { current: PASSWORD, password: "a newer password" });
  expect(await authenticate(runtime, headers())).toMatchObject({ kind: "anonymous" });
});

test("the cookie writes only from Watchbill's own pages, and only under its own secret", async () => {
  const { runtime, guess } = await openTeam();
  const claims = await guess("ada", PASSWORD);
  const headers = await browserOf(runtime.secret, claims);
  const post = (extra?: Record<string, string>) => authenticate(runtime, headers(extra), "POST");
  expect(await post({ origin: "http://127.0.0.1:4747" })).toMatchObject({ name: "ada" });
  await expect(post({ origin: "http://127.0.0.1:3000" })).rejects.toMatchObject({ code: "forbidden" });
  await expect(post()).rejects.toMatchObject({ code: "forbidden" });
  const foreign = await browserOf("another server's secret", claims);
  expect(await authenticate(runtime, foreign())).toMatchObject({ kind: "anonymous" });
});

test("GitHub admits an invited login, and from then on that account whatever it is called", async () => {
  const { runtime, ada } = await openTeam({
    WATCHBILL_GITHUB_CLIENT_ID: "id",
    WATCHBILL_GITHUB_CLIENT_SECRET: "secret",
  });
  const { person, link } = await invitePerson(ada, { name: "bo", role: "reader", githubLogin: "@Octocat" });
  const arrive = (id: string, login: string) => signInWithGithub(runtime, { id, login }, "127.0.0.1");
  expect(link).toBeNull();
  expect(await arrive("1", "ada")).toBeNull();
  expect(await arrive("2", "OctoCat")).toMatchObject({ personId: person.id });
  expect(await arrive("2", "renamed")).toMatchObject({ personId: person.id });
  expect(await arrive("3", "octocat")).toBeNull();
  await removePerson(ada, { name: "bo" });
  expect(await arrive("2", "octocat")).toBeNull();
});
