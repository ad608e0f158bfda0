import { createInterface } from "node:readline/promises";
import { text as readAll } from "node:stream/consumers";
import { locateServer } from "@/lib/client/connection";
import { request } from "@/lib/client/request";
import { WatchbillError } from "@/lib/core/errors";
import { oneLine } from "@/lib/core/text";
import { previewPurge, purge } from "@/lib/privacy/purge/operations";
import type { PurgeReport, PurgeTarget } from "@/lib/privacy/views";
import { table } from "./table";
import { wantsServer, withStore } from "./with-store";

const PATIENCE_MS = 30 * 60_000;

interface PurgeOptions {
  session?: string;
  string?: string;
  yes?: boolean;
  dryRun?: boolean;
  json?: boolean;
}

async function targetOf({ session, string }: PurgeOptions): Promise<PurgeTarget> {
  if (session !== undefined && string === undefined) return { session };
  if (string !== undefined && session === undefined)
    return { text: string === "-" ? await readAll(process.stdin) : string };
  throw new WatchbillError("invalid_input", "Give either --session or --string.");
}

function ask(target: PurgeTarget, confirmed: boolean): Promise<PurgeReport> {
  const input = confirmed ? { ...target, confirm: true } : target;
  if (!wantsServer(process.env))
    return withStore((ctx) => (confirmed ? purge : previewPurge).invoke(ctx, input));
  return request(
    locateServer(process.env, "script"),
    "POST",
    `/privacy/purge${confirmed ? "" : "/preview"}`,
    input,
    PATIENCE_MS,
  );
}

function describe({ affected, kept, sessions }: PurgeReport, heading: string): string {
  const counts = (title: string, rows: PurgeReport["kept"]): string[] =>
    rows.length > 0
      ? [table([[title, "COUNT"], ...rows.map(({ what, count }) => [what, count.toLocaleString("en-US")])])]
      : [];
  const rows = sessions.map(({ id, seat, title, live }) => [
    id,
    seat,
    `${live ? "(live) " : ""}${oneLine(title ?? "")}`,
  ]);
  const parts = [
    ...(rows.length > 0 ? [table([["SESSION", "SEAT", "TITLE"], ...rows])] : []),
    ...counts(heading, affected),
    ...counts("KEPT", kept),
  ];
  return parts.join("\n\n") || "Nothing in the store holds it.";
}

async function confirmed(): Promise<boolean> {
  if (!process.stdin.isTTY || process.stdin.readableEnded) return false;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal
    .question("\nThis cannot be undone. Type yes to purge: ")
    .finally(() => terminal.close());
  return answer.trim().toLowerCase() === "yes";
}

export async function runPurge(options: PurgeOptions): Promise<void> {
  const target = await targetOf(options);
  const show = (report: PurgeReport, purged: boolean): void =>
    console.log(
      options.json
        ? JSON.stringify({ purged, ...report }, null, 2)
        : describe(report, purged ? "PURGED" : "WOULD GO"),
    );
  if (options.dryRun || !options.yes) {
    show(await ask(target, false), false);
    if (options.dryRun) return;
    if (options.json || !(await confirmed()))
      throw new WatchbillError("invalid_input", "Nothing was purged. Add --yes to go ahead.");
  }
  show(await ask(target, true), true);
}
