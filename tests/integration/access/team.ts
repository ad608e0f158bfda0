import { ANONYMOUS, type Role } from "@/lib/auth/caller";
import { acceptInvitation } from "@/lib/auth/join";
import { invitePerson } from "@/lib/auth/people/invite";
import { completeSetup, issueSetupLink } from "@/lib/auth/setup";
import { signInWithPassword } from "@/lib/auth/sign-in";
import type { LinkView, PersonView } from "@/lib/auth/views";
import { openTestStore } from "../../support/store";

export const PASSWORD = "correct horse battery";
export const DAY_MS = 24 * 60 * 60_000;

export const tokenOf = (link: LinkView | null) => link!.path.split("token=")[1]!;

/** A store whose admin, ada, came in by the set-up link. */
export async function openTeam(env: Record<string, string> = {}) {
  const test = await openTestStore(env);
  const visitor = test.as(ANONYMOUS);
  const asPerson = ({ id, name, role }: PersonView) => test.as({ kind: "person", id, name, role });
  const token = tokenOf(await issueSetupLink(test.runtime));
  const ada = asPerson(await completeSetup(visitor, { token, name: "ada", password: PASSWORD }));
  return {
    ...test,
    visitor,
    ada,
    async join(name: string, role: Role) {
      const { link } = await invitePerson(ada, { name, role });
      return asPerson(await acceptInvitation(visitor, { token: tokenOf(link), password: PASSWORD }));
    },
    guess: (name: string, password: string, address = "127.0.0.1") =>
      signInWithPassword(test.runtime, { name, password, address }),
  };
}
