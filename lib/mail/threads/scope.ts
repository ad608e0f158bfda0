import type { Caller } from "@/lib/auth/caller";
import { hasRole } from "@/lib/auth/permissions";
import type { Prisma } from "@/lib/db/types";
import { mailboxOf } from "../address";
import { sentOrReceivedBy } from "../find";

export function seesAllMail(caller: Caller): boolean {
  return hasRole(caller, "reader");
}

/** Even within a thread that it is part of, a seat sees only what it sent or received. */
export function visibleTo(caller: Caller): Prisma.MessageWhereInput {
  return seesAllMail(caller) ? {} : sentOrReceivedBy(mailboxOf(caller));
}
