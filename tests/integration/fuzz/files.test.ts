import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { importPaths } from "@/lib/collector/import";
import type { Dice } from "@/lib/demo/dice";
import { examineFile } from "@/lib/health/examine-file";
import { rebuildSession } from "@/lib/ingest/rebuild";
import { EXPECTED, fixture } from "../../support/formats";
import {
  cases,
  encode,
  mutateBytes,
  mutateJson,
  mutateRecords,
  mutateText,
  SCALE,
} from "../../support/fuzz/mutate";
import { FORMATS, openclawEntries, openclawStore, put } from "../../support/other-formats";
import { restClient } from "../../support/rest";
import { openTestStore, scratchFolder } from "../../support/store";

const PROMPTS = ["Fix #12 in src/a.ts", "Go on", "Then open a pull request"];
const MOST_RECORDS = 70;
/** What a refusal says when it passes on an error that nobody foresaw. */
const CRASH =
  /could not be archived|is not a function|Cannot (?:read|convert)|call stack|Invalid (?:time|array|string)|out of range/;

const SAMPLES = [
  ...[...Object.keys(EXPECTED), "nanoclaw/archive.md"]
    .filter((name) => !name.endsWith(".zst"))
    .map((name) => ({ harness: name.split("/")[0], place: name, text: readFileSync(fixture(name), "utf8") })),
  ...FORMATS.map(({ harness, home, place, text }) => ({
    harness,
    place: join(home, place),
    text: text?.(PROMPTS),
  })),
];

function mutated(dice: Dice, place: string, text: string) {
  if (place.endsWith(".json")) return mutateJson(dice, text);
  if (place.endsWith(".md"))
    return [1, 2, 3, 4].reduce((last) => mutateText(dice, last, text.split("\n")), text);
  const lines = text.split("\n").filter(Boolean);
  lines.splice(8, dice.between(0, Math.max(0, lines.length - MOST_RECORDS)));
  return `${mutateRecords(dice, lines.slice(0, MOST_RECORDS)).join("\n")}\n`;
}

function writeCase(dice: Dice, nth: number, path: string, text: string | undefined) {
  if (text === undefined) {
    const { db, write } = openclawStore(path);
    write(openclawEntries(PROMPTS, `o${nth}`));
    db.close();
    return put(path, mutateBytes(dice, readFileSync(path)));
  }
  // New ids, or the archive would know most records as copies and read none of them.
  const fresh = text
    .replace(/\b[\da-f]{8}(?=-[\da-f]{4}-)/g, (id) =>
      (Number.parseInt(id, 16) ^ nth).toString(16).padStart(8, "0"),
    )
    .replace(/"([gpo])1"/g, `"$1${nth}"`);
  const bytes = encode(dice, mutated(dice, path, fresh));
  return put(path, dice.chance(0.3) ? mutateBytes(dice, bytes) : bytes);
}

test.for([...new Set(SAMPLES.map(({ harness }) => harness))])(
  "a damaged %s file is archived or refused with a reason, and all that shows it still answers",
  { timeout: 60_000 * SCALE },
  async (harness) => {
    const { runtime, system, store, tokenFor, clock } = await openTestStore();
    const rest = restClient(runtime, await tokenFor({ kind: "script", role: "admin" }));
    const folder = scratchFolder();
    let archived = 0;
    for (const { name, nth, dice } of cases(harness, 8)) {
      clock.advance(60_000);
      const { place, text } = dice.pick(SAMPLES.filter((sample) => sample.harness === harness));
      const path = writeCase(dice, nth, join(folder, String(nth), place), text);
      const { imported, skipped } = await importPaths(system, [path]);
      expect.soft(skipped.map(({ reason }) => reason).join(), name).not.toMatch(CRASH);
      expect.soft(await examineFile(path).then(() => "", String), name).toMatch(/^$|^WatchbillError/);

      for (const { session: externalId, seat } of imported) {
        archived++;
        const { id } = await store.read.session.findFirstOrThrow({ where: { externalId } });
        if (dice.chance(0.2)) await expect.soft(rebuildSession(system, id), name).resolves.not.toThrow();
        const views = ["transcript", "outline", "compactions", "export", "find?q=a"].map(
          (view) => `/sessions/${id}/${view}`,
        );
        for (const view of [...views, `/seats/${encodeURIComponent(seat)}`, "/search?q=the"])
          expect
            .soft(await rest("GET", view).then(({ status }) => status, String), `${name}: ${view}`)
            .toBe(200);
      }
    }
    expect(archived).toBeGreaterThan(0);
    for (const view of ["/seats", "/sessions", "/memories"])
      expect((await rest("GET", view)).status, view).toBe(200);
    expect({}).not.toHaveProperty("polluted");
  },
);
