import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import Database from "better-sqlite3";
import { importPaths } from "@/lib/collector/import";
import { backgroundSettled } from "@/lib/core/background";
import { asSystem, type Context } from "@/lib/core/context";
import { openRuntime } from "@/lib/core/open-runtime";
import { fromJson } from "@/lib/db/json";
import { exportSession } from "@/lib/export/session";
import { statsOf, type Tracker } from "@/lib/health/tracker";
import { indexBacklog } from "@/lib/search/index/backlog";
import { searchRecord } from "@/lib/search/search";
import { COMMON_WORD, type Ledger, MARKER, type Outcome } from "./ledger";

const ALLOWED: Record<Outcome, number[]> = { acknowledged: [1], refused: [0], unknown: [0, 1] };
const MOST_LISTED = 10;

function counted(texts: readonly string[]) {
  const counts = new Map<string, number>();
  for (const text of texts) {
    const marker = MARKER.exec(text)?.[0] ?? text;
    counts.set(marker, (counts.get(marker) ?? 0) + 1);
  }
  return counts;
}

function compare(what: string, told: ReadonlyMap<string, Outcome>, found: readonly string[]) {
  const counts = counted(found);
  const faults = [...new Set([...told.keys(), ...counts.keys()])].flatMap((marker) => {
    const [outcome = "refused", count = 0] = [told.get(marker), counts.get(marker)];
    return ALLOWED[outcome].includes(count)
      ? []
      : `${what}: ${marker} was ${outcome}, and is there ${count} times`;
  });
  const more = faults.splice(MOST_LISTED).length;
  return more > 0 ? [...faults, `${what}: and ${more} more`] : faults;
}

async function actionFaults({ store: { read } }: Context, { actions }: Ledger) {
  const keys = await read.actionKey.findMany({ include: { action: true } });
  const stored = new Map(keys.map(({ key, action }) => [key.split(":").at(-1), action]));
  const faults = [...actions].flatMap(([key, { id, state }]) => {
    const action = stored.get(key);
    const holds = (!id || action?.id === id) && (state !== "cancelled" || action?.state === "cancelled");
    return holds ? [] : `action: ${key} is not as it was acknowledged`;
  });
  // Each request that takes effect is audited in its own transaction.
  const effects = await read.auditEntry.count({ where: { action: "action.refresh" } });
  const keyless = await read.action.count({ where: { kind: "refresh", keys: { none: {} } } });
  if (effects !== keys.length || keyless > 0)
    faults.push(`action: ${keys.length} keys took effect ${effects} times, and ${keyless} actions have none`);
  return faults;
}

async function whatIsKept(ctx: Context, externalId: string) {
  const { read } = ctx.store;
  const session = await read.session.findFirst({ where: { externalId } });
  if (!session) return {};
  let records = "";
  for await (const piece of (await exportSession(ctx, { id: session.id, format: "jsonl" })).body)
    records += piece;
  return {
    export: records,
    figures: statsOf(fromJson<Tracker>(session.tracker)),
    compactions: await read.compaction.count({ where: { sessionId: session.id } }),
    "turn memories": await read.memory.findMany({
      where: { kind: "turn", sessionId: externalId },
      select: { at: true, prompt: true, response: true, open: true, toolCalls: true, tools: true },
      orderBy: { response: "asc" },
    }),
  };
}

async function transcriptFaults(ctx: Context, clean: Context, { transcripts }: Ledger) {
  const faults: string[] = [];
  for (const { path, sessionId } of transcripts) {
    const { skipped } = await importPaths(clean, [path]);
    if (skipped[0]) throw new Error(`${path} ${skipped[0].reason}`);
    const kept = await whatIsKept(ctx, sessionId);
    for (const [part, expected] of Object.entries(await whatIsKept(clean, sessionId)))
      if (!isDeepStrictEqual(kept[part as keyof typeof kept], expected))
        faults.push(`transcript: ${sessionId} differs from a clean import in its ${part}`);
  }
  return faults;
}

async function snippets(ctx: Context) {
  await indexBacklog(ctx);
  const found: string[] = [];
  let cursor: string | undefined;
  do {
    const page = await searchRecord(ctx, { q: COMMON_WORD, sort: "newest", limit: 100, cursor });
    found.push(...page.results.map(({ snippet }) => snippet));
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
  return found;
}

function integrityFaults(url: string) {
  if (!url.startsWith("file:")) return [];
  const database = new Database(url.slice("file:".length), { fileMustExist: true });
  const rows = ["integrity_check", "foreign_key_check"].flatMap(
    (check) => database.pragma(check) as object[],
  );
  database.close();
  return rows.map((row) => `integrity: ${Object.values(row)}`).filter((line) => line !== "integrity: ok");
}

async function storeFaults(ctx: Context, clean: Context, ledger: Ledger) {
  const { read } = ctx.store;
  const mail = (await read.message.findMany({ where: { deliveries: { some: {} } } })).map(({ body }) => body);
  const notes = (await read.memory.findMany({ where: { kind: "note" } })).map(({ response }) => response);
  const hooked = await read.session.findMany({ where: { activity: "waiting", hook: { isNot: null } } });
  const findable = counted([...mail, ...notes, ...ledger.transcripts.flatMap(({ markers }) => markers)]);
  return [
    ...compare("mail", ledger.mail, mail),
    ...compare("memory", ledger.memories, notes),
    ...compare(
      "hook",
      ledger.hooks,
      hooked.map(({ externalId }) => externalId),
    ),
    ...(await actionFaults(ctx, ledger)),
    ...(await transcriptFaults(ctx, clean, ledger)),
    ...compare(
      "search",
      new Map([...findable.keys()].map((key) => [key, "acknowledged"])),
      await snippets(ctx),
    ),
  ];
}

/** Every way in which the database at `url` differs from what the ledger says it must hold. */
export async function audit(url: string, ledger: Ledger): Promise<string[]> {
  const HOME = mkdtempSync(join(tmpdir(), "watchbill-audit-"));
  const open = async (WATCHBILL_DATABASE_URL?: string) =>
    asSystem((await openRuntime({ HOME, PATH: process.env.PATH, WATCHBILL_DATABASE_URL })).runtime);
  const damage = integrityFaults(url);
  const [ctx, clean] = [await open(url), await open()];
  try {
    return [...ledger.surprises, ...damage, ...(await storeFaults(ctx, clean, ledger))];
  } finally {
    await backgroundSettled();
    await Promise.all([ctx.store.close(), clean.store.close()]);
    rmSync(HOME, { recursive: true, force: true });
  }
}
