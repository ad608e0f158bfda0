import { z } from "zod";
import { recordAudit } from "@/lib/audit/record";
import { issueToken } from "@/lib/auth/issue-token";
import { countAttempt, forgiveAttempts, ThrottledError } from "@/lib/auth/throttle";
import { recordChange } from "@/lib/changes/record";
import type { Context } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import { defineOperation } from "@/lib/core/operation";
import { plural } from "@/lib/core/text";
import type { EnrolmentCode, Tx } from "@/lib/db/types";
import { hashCode } from "./codes";
import { isNameInUse, machineNameSchema, requireNoServer } from "./names";
import { revokeTokensOf } from "./remove";
import { enrolledSchema } from "./views";

const ANOTHER = "An admin makes another under Settings, Machines, or with `watchbill machine add NAME`.";

async function countGuess(ctx: Context, guesser: string): Promise<void> {
  await countAttempt(ctx, guesser, null).catch((error: unknown) => {
    if (!(error instanceof ThrottledError)) throw error;
    const wait = plural(error.waitMinutes, "minute");
    throw new WatchbillError("rate_limited", `Too many wrong codes from this address. Try again in ${wait}.`);
  });
}

async function openCode(tx: Tx, code: string, now: Date): Promise<EnrolmentCode> {
  const found = await tx.enrolmentCode.findUnique({ where: { hash: hashCode(code) } });
  if (found && !found.usedAt && found.expiresAt > now) return found;
  const fault = found?.usedAt ? "has been used" : found ? "has expired" : "is wrong, or was replaced";
  throw new WatchbillError("forbidden", `That code ${fault}. ${ANOTHER}`);
}

/** Only an admin can give a machine a name that is in use, and with it that name's seats. */
async function nameFor(tx: Tx, { host }: EnrolmentCode, hostname: string): Promise<string> {
  if (host) return host;
  const own = machineNameSchema.safeParse(hostname).data;
  if (own && !(await isNameInUse(tx, own))) return own;
  throw new WatchbillError(
    "forbidden",
    `${own ? `The name "${own}" is in use` : "This machine's hostname will not do as a name"}. Ask an admin for a code made for a name: \`watchbill machine add NAME\`.`,
  );
}

export const enrolMachine = defineOperation({
  name: "machines.enrol",
  summary: "Trade a one-time code for a machine's token. The machine's earlier tokens are revoked.",
  allow: ["anyone"],
  input: z.object({
    code: z.string().min(1).max(100),
    hostname: z.string().max(255).default("").describe("Its name, unless the code was made for one."),
    address: z.string().max(64).default("an unknown address").describe("Set by the server."),
  }),
  output: enrolledSchema,
  async run(ctx, { code, hostname, address }) {
    const guesser = `a machine at ${address}`;
    await countGuess(ctx, guesser);
    return ctx.store.write(async (tx) => {
      const now = ctx.now();
      const open = await openCode(tx, code, now);
      const host = await nameFor(tx, open, hostname);
      await requireNoServer(tx, ctx, host);
      await tx.enrolmentCode.update({ where: { hash: open.hash }, data: { usedAt: now } });
      await forgiveAttempts(tx, guesser);

      const asMachine: Context = { ...ctx, caller: { kind: "machine", name: host, host } };
      await revokeTokensOf(tx, asMachine, host);
      const { token } = await issueToken(tx, asMachine, { kind: "machine", host }, host);
      const data = { role: "collector", enrolledAt: now };
      await tx.machine.upsert({ where: { host }, create: { host, ...data }, update: data });
      await recordAudit(
        tx,
        asMachine,
        "machines.enrol",
        host,
        `From ${address}, with a code of ${open.createdBy}.`,
      );
      await recordChange(tx, ctx, "machines");
      return { name: host, token };
    });
  },
});
