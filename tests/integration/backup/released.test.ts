import { describe, expect, test } from "vitest";
import { signInWithPassword } from "@/lib/auth/sign-in";
import { restore } from "@/lib/backup/restore";
import type { Context } from "@/lib/core/context";
import { readMigrations } from "@/lib/db/migrations";
import { indexBacklog } from "@/lib/search/index/backlog";
import { onPostgres } from "../../support/databases";
import { askTeam } from "../../support/released/answers";
import { releasedSets } from "../../support/released/sets";
import { getter, giveSecret, newPlace, placeOf } from "./places";

describe.for(releasedSets())("the team that was saved at $name", (set) => {
  const { at, credentials, answers } = set.json("team");

  async function expectWhole(ctx: Context) {
    await indexBacklog(ctx);
    expect(await askTeam(getter(ctx, credentials.token))).toEqual(answers);
    const guess = { name: credentials.name, address: "127.0.0.1" };
    expect(await signInWithPassword(ctx, { ...guess, password: credentials.password })).not.toBeNull();
  }

  test("has something to lose", () => {
    expect(answers.transcripts.length).toBeGreaterThan(4);
    expect(Object.values(answers.mail).flat().length).toBeGreaterThan(20);
    for (const { count } of Object.values<{ count: number }>(answers.search))
      expect(count).toBeGreaterThan(0);
  });

  test.skipIf(onPostgres)("is whole when its database is opened", async () => {
    await (await placeOf(set)).open(expectWhole, at);
  });

  test("is whole when its backup is restored", async () => {
    const place = await newPlace();
    giveSecret(place, set);
    const later = readMigrations("sqlite").flatMap(({ name }) => (name > set.name ? name : []));
    expect(await restore(place.env, set.backup)).toMatchObject({
      migrationsApplied: later,
      enterAgain: [],
      formerHost: "skerry-build-1",
      safetyCopy: null,
    });
    await place.open(expectWhole, at);
  });
});
