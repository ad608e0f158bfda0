import { expect, test } from "vitest";
import { ANONYMOUS } from "@/lib/auth/caller";
import { acceptInvitation } from "@/lib/auth/join";
import { invitePerson } from "@/lib/auth/people/invite";
import { completeSetup, issueSetupLink, needsSetup } from "@/lib/auth/setup";
import { openTestStore } from "../../support/store";
import { DAY_MS, PASSWORD, tokenOf } from "./team";

async function unclaimed() {
  const store = await openTestStore();
  const token = tokenOf(await issueSetupLink(store.runtime));
  const claim = (fields: object = {}) =>
    completeSetup(store.as(ANONYMOUS), { token, name: "ada", password: PASSWORD, ...fields });
  return { ...store, token, claim };
}

test("of two people who use the link at once, one becomes the admin, and no link is made after", async () => {
  const { runtime, store, claim } = await unclaimed();
  const results = await Promise.allSettled([claim(), claim({ name: "bo" })]);
  expect(results.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  expect(await store.read.person.findMany()).toMatchObject([{ role: "admin" }]);
  expect(await needsSetup(runtime)).toBe(false);
  expect(await issueSetupLink(runtime)).toBeNull();
});

test("a wrong, replaced or day-old link creates nobody", async () => {
  const { runtime, clock, claim } = await unclaimed();
  await expect(claim({ token: "guess" })).rejects.toMatchObject({ code: "not_found" });
  const newer = tokenOf(await issueSetupLink(runtime));
  await expect(claim()).rejects.toMatchObject({ code: "not_found" });
  clock.advance(DAY_MS);
  await expect(claim({ token: newer })).rejects.toMatchObject({ code: "not_found" });
  expect(await needsSetup(runtime)).toBe(true);
});

test("a refused name or password does not use the link up", async () => {
  const { claim } = await unclaimed();
  await expect(claim({ password: "short" })).rejects.toThrow("password: use at least 10 characters");
  await expect(claim({ name: "Watchbill" })).rejects.toThrow("choose another");
  await expect(claim({ name: "<b>" })).rejects.toThrow("start with a letter or digit");
  expect(await claim({ name: "  Zoë  Ng " })).toMatchObject({ name: "zoë ng", role: "admin" });
});

test("an invitation and the set-up link cannot stand in for each other", async () => {
  const { system, as, token, claim } = await unclaimed();
  const { link } = await invitePerson(system, { name: "bo", role: "viewer" });
  await expect(claim({ token: tokenOf(link) })).rejects.toMatchObject({ code: "not_found" });
  await expect(acceptInvitation(as(ANONYMOUS), { token, password: PASSWORD })).rejects.toMatchObject({
    code: "not_found",
  });
});
