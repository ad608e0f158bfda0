import { join } from "node:path";
import { type RestoreReport, restore } from "@/lib/backup/restore";
import { watchbillHome } from "@/lib/core/home";
import { oneLine, plural } from "@/lib/core/text";
import { interruption } from "./interruption";

function describe(report: RestoreReport, home: string): string {
  const { rows, createdAt, database, safetyCopy, migrationsApplied, valuesAltered, enterAgain, formerHost } =
    report;
  const migrated =
    migrationsApplied.length > 0 ? `, and applied ${plural(migrationsApplied.length, "migration")}` : "";
  const paragraphs = [
    `Restored ${plural(rows, "row")} from the backup of ${createdAt} into ${database}${migrated}.`,
    safetyCopy && `What the database held before is in ${safetyCopy}.`,
    valuesAltered > 0 &&
      `In ${plural(valuesAltered, "value")}, a character that PostgreSQL cannot store became U+FFFD.`,
    enterAgain.length > 0 &&
      [
        `These were sealed under another secret. Put the old one in ${join(home, "secret")} or WATCHBILL_SECRET, or enter them again:`,
        ...enterAgain.map((credential) => `  ${credential}`),
      ].join("\n"),
    formerHost &&
      [
        `The backup was made on ${oneLine(formerHost)}, whose seats stay with that machine. To go on collecting there, enrol it under that name.`,
        `If this machine takes its place instead, write that name to ${join(home, "host")} before you start the server.`,
      ].join("\n"),
  ];
  return paragraphs.filter(Boolean).join("\n\n");
}

export async function runRestore(file: string, options: { force?: boolean; json?: boolean }): Promise<void> {
  const onIndexing = (): void => {
    if (process.stderr.isTTY)
      console.error("Every row is in. Indexing for search; after Ctrl+C, the server would finish that.");
  };
  const report = await restore(process.env, file, {
    force: options.force,
    signal: interruption(),
    onIndexing,
  });
  console.log(options.json ? JSON.stringify(report, null, 2) : describe(report, watchbillHome(process.env)));
}
