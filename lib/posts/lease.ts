import { z } from "zod";
import type { Runtime } from "@/lib/core/context";
import type { Reader, Tx } from "@/lib/db/types";
import { readSetting, writeSetting } from "@/lib/settings/store";

const LEASE_SETTING = "github.sender";
const leaseSchema = z.object({ holder: z.string().nullable(), until: z.number() });

/** Who alone, of all servers, may write to GitHub. With no holder, `until` keeps writes apart. */
export async function readLease(db: Reader): Promise<z.infer<typeof leaseSchema>> {
  return (await readSetting(db, LEASE_SETTING, leaseSchema)) ?? { holder: null, until: 0 };
}

export function setLease(tx: Tx, ctx: Runtime, holder: string | null, forMs: number): Promise<void> {
  return writeSetting(tx, LEASE_SETTING, { holder, until: ctx.now().getTime() + forMs });
}
