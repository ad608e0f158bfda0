import { recordAudit } from "@/lib/audit/record";
import { recordChange } from "@/lib/changes/record";
import type { Runtime } from "@/lib/core/context";
import type { Person, Tx } from "@/lib/db/types";
import { asPerson } from "./people/rows";
import { forgiveAttempts } from "./throttle";

/** Ends every other way in that the old password, or a lost link, gave. */
export async function setPassword(
  tx: Tx,
  runtime: Runtime,
  person: Person,
  passwordHash: string,
  action: string,
): Promise<Person> {
  await tx.accessLink.updateMany({
    where: { personId: person.id, usedAt: null },
    data: { usedAt: runtime.now() },
  });
  await forgiveAttempts(tx, person.name);
  await recordAudit(tx, asPerson(runtime, person), action, person.name);
  await recordChange(tx, runtime, "settings");
  return tx.person.update({
    where: { id: person.id },
    data: { passwordHash, sessionEpoch: { increment: 1 } },
  });
}
