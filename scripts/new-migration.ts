import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { DIALECTS, readSchema, schemaFor } from "./prisma-schema";
import { diffSchemas } from "./schema-diff";

/** The schema as of the last migration, which the next one is compared with. */
const SNAPSHOT = "prisma/migrations/snapshot.prisma";

const name = process.argv[2];
if (!name || !/^[a-z][a-z0-9_]*$/.test(name)) {
  console.error("Name the migration in lower case: npm run db:migration -- add_alerts");
  process.exit(1);
}

const previous = existsSync(SNAPSHOT) ? readFileSync(SNAPSHOT, "utf8") : null;
const schema = readSchema();

// Both are computed before either is written, so that a failure leaves the dialects in step.
const scripts = [];
for (const dialect of DIALECTS) {
  const from = previous && schemaFor(dialect, previous);
  scripts.push({ dialect, sql: await diffSchemas(dialect, from, schemaFor(dialect, schema)) });
}

for (const { dialect, sql } of scripts) {
  const root = `prisma/migrations/${dialect}`;
  mkdirSync(root, { recursive: true });
  const last = readdirSync(root).sort().at(-1) ?? "0";
  const folder = `${root}/${String(Number.parseInt(last, 10) + 1).padStart(4, "0")}_${name}`;
  mkdirSync(folder);
  writeFileSync(`${folder}/migration.sql`, sql);
  console.log(`Wrote ${folder}/migration.sql`);
}
writeFileSync(SNAPSHOT, schema);
