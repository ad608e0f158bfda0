import { recordAudit } from "@/lib/audit/record";
import { recordChange } from "@/lib/changes/record";
import type { Context } from "@/lib/core/context";
import { plural } from "@/lib/core/text";
import type { Reader } from "@/lib/db/types";
import { type LastBackup, lastBackupSchema } from "@/lib/operations/views";
import { readSetting, writeSetting } from "@/lib/settings/store";

const KEY = "backup.last";

export function readLastBackup(db: Reader): Promise<LastBackup | null> {
  return readSetting(db, KEY, lastBackupSchema);
}

/** After a restore too, since a backup cannot hold the note of itself. */
export function noteBackup(
  ctx: Context,
  action: "data.backup" | "data.restore",
  backup: LastBackup,
): Promise<void> {
  return ctx.store.write(async (tx) => {
    await writeSetting(tx, KEY, backup);
    await recordAudit(tx, ctx, action, backup.file, plural(backup.rows, "row"));
    await recordChange(tx, ctx, "settings");
  });
}
