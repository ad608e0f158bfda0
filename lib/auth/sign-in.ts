import { recordAudit, recordDenial } from "@/lib/audit/record";
import type { Runtime } from "@/lib/core/context";
import { clip, storable } from "@/lib/core/text";
import type { Person, Prisma, Tx } from "@/lib/db/types";
import { ANONYMOUS } from "./caller";
import { verifyPassword } from "./passwords";
import { foldName } from "./people/names";
import { asPerson } from "./people/rows";
import type { SessionClaims } from "./session-cookie";
import { countAttempt, forgiveAttempts } from "./throttle";

export interface PasswordGuess {
  name: string;
  password: string;
  address: string;
}

async function admit(
  tx: Tx,
  runtime: Runtime,
  person: Person,
  how: string,
  learned: Prisma.PersonUpdateInput = {},
): Promise<SessionClaims> {
  await tx.person.update({ where: { id: person.id }, data: { ...learned, lastSignInAt: runtime.now() } });
  await recordAudit(tx, asPerson(runtime, person), "person.sign-in", person.name, how);
  return { personId: person.id, epoch: person.sessionEpoch };
}

async function turnAway(runtime: Runtime, reason: string): Promise<null> {
  await recordDenial({ ...runtime, caller: ANONYMOUS }, "person.sign-in", reason);
  return null;
}

/** Null for a wrong name and a wrong password alike. Throws `ThrottledError` after too many of either. */
export async function signInWithPassword(
  runtime: Runtime,
  guess: PasswordGuess,
): Promise<SessionClaims | null> {
  const name = foldName(storable(guess.name));
  await countAttempt(runtime, name, guess.address);
  const person = await runtime.store.read.person.findFirst({ where: { name, removedAt: null } });
  const right = await verifyPassword(storable(guess.password), person?.passwordHash ?? null);
  if (!person || !right) {
    // An unknown name is left out: it may be a password typed into the wrong field.
    return turnAway(
      runtime,
      `${person ? `Wrong password for ${name}` : "Unknown name"}, from ${guess.address}`,
    );
  }
  return runtime.store.write(async (tx) => {
    await forgiveAttempts(tx, name);
    return admit(tx, runtime, person, `Password, from ${guess.address}`);
  });
}

/** Null unless the account was invited. The login counts only until the first sign-in, the id ever after. */
export async function signInWithGithub(
  runtime: Runtime,
  account: { id: string; login: string },
  address: string,
): Promise<SessionClaims | null> {
  const githubLogin = storable(account.login).toLowerCase();
  const claims = await runtime.store.write(async (tx) => {
    const person =
      (await tx.person.findFirst({ where: { githubId: account.id, removedAt: null } })) ??
      (await tx.person.findFirst({ where: { githubLogin, githubId: null, removedAt: null } }));
    return person && admit(tx, runtime, person, `GitHub, from ${address}`, { githubId: account.id });
  });
  return (
    claims ?? turnAway(runtime, `GitHub account ${clip(githubLogin, 64)} is not invited, from ${address}`)
  );
}
