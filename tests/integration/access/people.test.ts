import { expect, test } from "vitest";
import { listAudit } from "@/lib/audit/list";
import { acceptInvitation, invitedBy } from "@/lib/auth/join";
import { invitePerson, renewLink } from "@/lib/auth/people/invite";
import { listPeople } from "@/lib/auth/people/list";
import { changeRole, removePerson } from "@/lib/auth/people/manage";
import { onlyAdminName } from "@/lib/auth/people/only-admin";
import { insertSeat } from "../../support/rows";
import { DAY_MS, openTeam, PASSWORD, tokenOf } from "./team";

test("an invitation survives being looked at, and works once", async () => {
  const { runtime, ada, visitor } = await openTeam();
  const token = tokenOf((await invitePerson(ada, { name: "Bo", role: "reader" })).link);
  expect(await invitedBy(runtime, token)).toMatchObject({ name: "bo", joined: false });
  expect(await acceptInvitation(visitor, { token, password: PASSWORD })).toMatchObject({
    role: "reader",
    joined: true,
  });
  await expect(acceptInvitation(visitor, { token, password: PASSWORD })).rejects.toThrow("used or expired");
});

test("an invitation ends when it is replaced, after a week, or with its person", async () => {
  const { runtime, ada, clock } = await openTeam();
  const first = tokenOf((await invitePerson(ada, { name: "bo", role: "reader" })).link);
  const second = tokenOf(await renewLink(ada, { name: "bo" }));
  expect(await invitedBy(runtime, first)).toBeNull();
  clock.advance(7 * DAY_MS - 1);
  expect(await invitedBy(runtime, second)).not.toBeNull();
  clock.advance(1);
  expect(await invitedBy(runtime, second)).toBeNull();

  const third = tokenOf(await renewLink(ada, { name: "bo" }));
  await removePerson(ada, { name: "bo" });
  await invitePerson(ada, { name: "bo", role: "admin" });
  expect(await invitedBy(runtime, third)).toBeNull();
});

test("the last admin who can sign in is neither demoted nor removed", async () => {
  const { ada } = await openTeam();
  await invitePerson(ada, { name: "pending", role: "admin" });
  await expect(changeRole(ada, { name: "ada", role: "operator" })).rejects.toThrow("only admin");
  await expect(removePerson(ada, { name: "ada" })).rejects.toThrow("only admin");
});

test("two admins who remove each other at once leave one", async () => {
  const { runtime, ada, join } = await openTeam();
  const bo = await join("bo", "admin");
  await expect(onlyAdminName(runtime)).rejects.toThrow("several admins: ada, bo");
  await Promise.allSettled([
    removePerson(ada, { name: "bo" }),
    changeRole(bo, { name: "ada", role: "viewer" }),
  ]);
  expect(["ada", "bo"]).toContain(await onlyAdminName(runtime));
});

test("an invitation is refused for a taken name, or for GitHub while that is off", async () => {
  const { runtime, ada } = await openTeam();
  await insertSeat(runtime, "builder");
  await expect(invitePerson(ada, { name: "ADA", role: "viewer" })).rejects.toThrow("already called");
  await expect(invitePerson(ada, { name: "Builder", role: "viewer" })).rejects.toThrow("A seat is");
  await expect(invitePerson(ada, { name: "bo", role: "viewer", githubLogin: "bo" })).rejects.toThrow(
    "WATCHBILL_GITHUB_CLIENT_ID",
  );
});

test("people and the audit log are paged, and the log says who did what", async () => {
  const { ada, asRole } = await openTeam();
  await invitePerson(ada, { name: "bo", role: "viewer" });
  await changeRole(ada, { name: "bo", role: "reader" });
  await expect(removePerson(asRole("operator"), { name: "bo" })).rejects.toMatchObject({ code: "forbidden" });

  const { nextCursor } = await listPeople(ada, { limit: 1 });
  expect(await listPeople(ada, { cursor: nextCursor! })).toMatchObject({
    people: [{ name: "bo" }],
    nextCursor: null,
  });

  const newest = await listAudit(ada, { limit: 2 });
  expect(newest.entries).toMatchObject([
    { actor: { name: "operator-script" }, action: "person.remove", outcome: "denied" },
    { actor: { name: "ada" }, action: "person.role", target: "bo", detail: "viewer to reader" },
  ]);
  const older = await listAudit(ada, { cursor: newest.nextCursor! });
  expect(older.entries.map(({ action }) => action)).toEqual(["person.invite", "setup.complete"]);
  expect((await listAudit(ada, { outcome: "denied" })).entries).toHaveLength(1);
});
