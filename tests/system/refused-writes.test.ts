import { cpSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "../support/databases";
import { audit } from "../support/faults/audit";
import { connectClients } from "../support/faults/clients";
import { createLedger } from "../support/faults/ledger";
import { createScribes } from "../support/faults/scribe";
import { FULL_DISKS } from "../support/faults/small-disk";
import { startServer } from "../support/server";

const QUICK = Boolean(process.env.WATCHBILL_TEST_QUICK);
const PATIENTLY = { timeout: 90_000, interval: 200 };
const LONG = { timeout: 240_000 };

interface Outage {
  home: string;
  under?: string[];
  /** WATCHBILL_HOME, as the test reaches it. */
  files: string;
  says: RegExp;
  begin(serverPid: number): void;
  end(serverPid: number): void;
  /** The hook's own disk has room. */
  spools: boolean;
}

async function liveThrough({ home, under, files, says, begin, end, spools }: Outage) {
  const ledger = createLedger();
  const [watched, brought] = [join(home, "watched"), join(home, "brought")];
  const scribes = createScribes(watched, ledger);
  const server = await startServer({ home, under, args: ["--watch", watched] });
  onTestFinished(server.stop);
  const { rest, mcp, writers, finds } = await connectClients(server, ledger, files);
  const writeAll = () => Promise.all(writers.map((write) => write()));
  const caughtUp = async () => {
    for (const marker of scribes.map((scribe) => scribe.turn()))
      await expect.poll(() => finds(marker), PATIENTLY).toBe(true);
  };
  const hook = (session_id: string) =>
    server.cli(
      ["hook", "claude-code"],
      JSON.stringify({ session_id, cwd: home, hook_event_name: "PermissionRequest", tool_name: "Bash" }),
    );
  expect(await writeAll()).toEqual(writers.map(() => "acknowledged"));
  await caughtUp();
  for (const scribe of createScribes(brought, ledger)) scribe.turn();

  begin(server.pid);
  const unheard = scribes.map((scribe) => scribe.turn());
  const spooled = ledger.nextMarker();
  const [refused, outcomes, imported, hooked] = await Promise.all([
    // Were each to wait in turn, these would outlast the test.
    Promise.all(
      Array.from({ length: 60 }, () => rest("/messages", { to: "@tern", subject: "No", body: "No" })),
    ),
    writeAll(),
    server.cli(["import", brought]),
    hook(spooled),
  ]);
  for (const { status, body, headers } of refused) {
    expect([status, body.error?.code, headers.has("retry-after")]).toEqual([503, "unavailable", true]);
    expect(body.error.message).toMatch(says);
  }
  expect(outcomes).toEqual(["refused", "refused", "unknown", "unknown"]);
  expect(imported).toMatchObject({ code: 1, stderr: expect.stringMatching(says) });
  expect(hooked).toEqual({ code: 0, stdout: "", stderr: "" });
  if (spools) expect(readdirSync(join(files, "spool"))).toHaveLength(1);
  ledger.hooks.set(spooled, spools ? "acknowledged" : "unknown");

  expect((await rest("/seats")).body.seats.length).toBeGreaterThan(0);
  expect(await finds(ledger.transcripts[0].markers[0])).toBe(true);
  expect((await mcp.call("list_messages")).messages).toHaveLength(1);
  expect(await (await fetch(server.setupLink!)).text()).toContain("Create the admin");
  expect((await fetch(`${server.url}/api/healthz`)).status).toBe(200);

  end(server.pid);
  expect(await writeAll()).toEqual(writers.map(() => "acknowledged"));
  // Nothing is appended that would draw the collector's eye.
  for (const marker of unheard) await expect.poll(() => finds(marker), PATIENTLY).toBe(true);
  expect((await server.cli(["import", brought])).code).toBe(0);
  const draining = ledger.nextMarker();
  ledger.hooks.set(draining, "acknowledged");
  // A hook gives up early on a slow machine, and the next call makes up for it.
  const drained = async () => {
    await hook(draining);
    return readdirSync(files, { recursive: true }).filter((name) => /^spool.+json$/.test(String(name)));
  };
  await expect.poll(drained, PATIENTLY).toEqual([]);

  const log = (await server.signal("SIGKILL")).stderr.trim().split("\n");
  expect(log.join("\n")).toMatch(says);
  expect(log.length, log.join("\n")).toBeLessThan(8);
  const copy = join(home, "copy");
  cpSync(files, copy, { recursive: true });
  expect(await audit(`file:${join(copy, "watchbill.db")}`, ledger)).toEqual([]);
}

for (const disk of FULL_DISKS) {
  const isSpare = disk !== FULL_DISKS.find(({ possible }) => possible);
  test.skipIf(!disk.possible || (QUICK && isSpare))(
    `writes are refused by ${disk.name}, and resume`,
    LONG,
    async () => {
      const home = scratchFolder();
      const { under, seenAt, fill, free } = await disk.make(join(home, ".watchbill"));
      const says = /disk is full.*Nothing was written/;
      await liveThrough({ home, under, files: seenAt, says, begin: fill, end: free, spools: false });
    },
  );
}

test.skipIf(QUICK)("writes are refused by a locked database, and resume", LONG, async () => {
  const home = scratchFolder();
  const files = join(home, ".watchbill");
  mkdirSync(files);
  const other = new Database(join(files, "watchbill.db"));
  const says = /holding the database locked. Nothing was written/;
  await liveThrough({
    home,
    files,
    says,
    begin: () => other.exec("BEGIN EXCLUSIVE"),
    end: () => other.close(),
    spools: true,
  });
});
