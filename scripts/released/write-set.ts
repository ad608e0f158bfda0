// Writes a set in tests/fixtures/released from a built checkout, by default this one. docs/backup.md says when.
import { execFileSync } from "node:child_process";
import { hash } from "node:crypto";
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { brotliCompressSync, gunzipSync } from "node:zlib";
import Database from "better-sqlite3";
import { backUp } from "@/lib/backup/backup";
import { PACKAGE_ROOT } from "@/lib/core/package-root";
import { askTeam } from "@/tests/support/released/answers";
import { RELEASED } from "@/tests/support/released/sets";
import { restOf, start } from "./product";
import { fillFolder, fillOtherTables, guessWrongly, PERSON, trim } from "./team";

const checkout = resolve(process.argv[2] ?? PACKAGE_ROOT);
const scratch = mkdtempSync(join(tmpdir(), "watchbill-released-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
const home = join(scratch, ".watchbill");
const file = join(home, "watchbill.db");
mkdirSync(home);

function checksums(dialect: string): Record<string, string> {
  const root = join(checkout, "prisma/migrations", dialect);
  const names = readdirSync(root).filter((name) => /^\d{4}_/.test(name));
  return Object.fromEntries(
    names.sort().map((name) => [name, hash("sha256", readFileSync(join(root, name, "migration.sql")))]),
  );
}

/** From that checkout's own source, as its tsconfig resolves it. */
function toolSchemas(): string {
  const program = `import { TOOLS } from "./lib/mcp/tools";
    import { toolSchemas } from ${JSON.stringify(join(PACKAGE_ROOT, "tests/support/released/tool-schemas"))};
    process.stdout.write("[\\n" + toolSchemas(TOOLS).map((tool) => JSON.stringify(tool)).join(",\\n") + "\\n]\\n");`;
  return execFileSync(process.execPath, ["--import", "tsx", "--input-type", "module", "-e", program], {
    cwd: checkout,
    encoding: "utf8",
  });
}

function copyDatabase(from: string, to: string): void {
  const database = new Database(from, { readonly: true });
  database.prepare("VACUUM INTO ?").run(to);
  database.close();
}

const migrations = { sqlite: checksums("sqlite"), postgres: checksums("postgres") };
const folder = join(RELEASED, Object.keys(migrations.sqlite).at(-1) ?? "");
if (existsSync(folder)) throw new Error(`${folder} exists. A released set is never written again.`);
const tools = toolSchemas();

const demo = await start(checkout, ["demo", "--speed", "50"], scratch);
const token = demo.printed(/WATCHBILL_TOKEN=(\S+)/);
await fillOtherTables(restOf(demo, token));
const demoHome = join(demo.printed(/Files +(.+)/), ".watchbill");
copyDatabase(join(demoHome, "watchbill.db"), file);
for (const name of ["secret", "host"]) copyFileSync(join(demoHome, name), join(home, name));
await demo.stop();

// Without the demo's agents the team holds still, so the answers and the files agree.
const server = await start(checkout, ["serve", "--watch", fillFolder(join(scratch, "neo"))], scratch);
const rest = restOf(server, token);
await trim(rest);
await guessWrongly(server.printed(/running at (\S+)/));
const openapi = JSON.stringify(await rest("GET", "/openapi.json"));
const team = {
  at: new Date().toISOString(),
  credentials: { ...PERSON, token, secret: readFileSync(join(home, "secret"), "utf8").trim() },
  answers: await askTeam((path) => rest("GET", path)),
};
await server.stop();

copyDatabase(file, join(scratch, "copy.db"));
const backup = await backUp({ WATCHBILL_HOME: home }, { target: join(scratch, "backup.jsonl.gz") });
const [database, packed] = [readFileSync(join(scratch, "copy.db")), readFileSync(backup.file)];
const leaked = [homedir(), checkout, PACKAGE_ROOT, process.execPath].find((path) =>
  [database, gunzipSync(packed)].some((bytes) => bytes.includes(path)),
);
if (leaked) throw new Error(`The set would hold ${leaked}, a path of this machine.`);

mkdirSync(folder, { recursive: true });
const files = {
  "watchbill.db.br": brotliCompressSync(database),
  "backup.jsonl.gz": packed,
  "openapi.json.br": brotliCompressSync(openapi),
  "mcp-tools.json": tools,
  "migrations.json": `${JSON.stringify(migrations, null, 2)}\n`,
  "team.json": `${JSON.stringify(team, null, 2)}\n`,
};
for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
const empty = Object.keys(backup.tables).filter((table) => backup.tables[table] === 0);
console.log(`Wrote ${folder}, with ${backup.rows} rows. Tables without any: ${empty.join(", ") || "none"}.`);
