import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

export const DIALECTS = ["sqlite", "postgres"] as const;
export type SchemaDialect = (typeof DIALECTS)[number];

const SCHEMA_FOLDER = "prisma/schema";

/** The whole schema as one text, written for SQLite. */
export function readSchema(): string {
  return readdirSync(SCHEMA_FOLDER)
    .sort()
    .map((file) => readFileSync(join(SCHEMA_FOLDER, file), "utf8"))
    .join("\n");
}

export function schemaFor(dialect: SchemaDialect, schema: string): string {
  if (dialect === "sqlite") return schema;
  return schema
    .replace('provider = "sqlite"', 'provider = "postgresql"')
    .replace("generated/sqlite", "generated/postgres");
}
