import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import type { SchemaEngine } from "@prisma/schema-engine-wasm";
import type { SchemaDialect } from "./prisma-schema";

interface Bindings {
  SchemaEngine: typeof SchemaEngine;
  __wbg_set_wasm(exports: WebAssembly.Exports): void;
}

/** Prisma's own differ as WebAssembly, because the native engine has to be downloaded. */
async function loadEngine(): Promise<typeof SchemaEngine> {
  const folder = dirname(createRequire(import.meta.url).resolve("@prisma/schema-engine-wasm"));
  const bindings: Bindings = await import(pathToFileURL(join(folder, "schema_engine_bg.js")).href);
  const { instance } = await WebAssembly.instantiate(readFileSync(join(folder, "schema_engine_bg.wasm")), {
    "./schema_engine_bg.js": bindings as unknown as WebAssembly.ModuleImports,
  });
  bindings.__wbg_set_wasm(instance.exports);
  (instance.exports.__wbindgen_start as () => void)();
  return bindings.SchemaEngine;
}

const engineClass = await loadEngine();

/** The engine asks a server for its version, and changes nothing in it. */
async function adapterFor(dialect: SchemaDialect): Promise<object> {
  const { bindMigrationAwareSqlAdapterFactory } = await import("@prisma/driver-adapter-utils");
  if (dialect === "sqlite") {
    const { PrismaBetterSqlite3 } = await import("@prisma/adapter-better-sqlite3");
    return bindMigrationAwareSqlAdapterFactory(new PrismaBetterSqlite3({ url: ":memory:" }));
  }
  const connectionString = process.env.WATCHBILL_TEST_POSTGRES_URL;
  if (!connectionString) throw new Error("Set WATCHBILL_TEST_POSTGRES_URL to a PostgreSQL server.");
  const { PrismaPg } = await import("@prisma/adapter-pg");
  return bindMigrationAwareSqlAdapterFactory(new PrismaPg({ connectionString, allowExitOnIdle: true }));
}

/** The SQL that turns one schema into another; `from` is null for an empty database. */
export async function diffSchemas(dialect: SchemaDialect, from: string | null, to: string): Promise<string> {
  const engine = await engineClass.new(
    { datamodels: [["schema.prisma", to]] },
    () => {},
    await adapterFor(dialect),
  );
  const side = (content: string) => ({
    tag: "schemaDatamodel" as const,
    files: [{ path: "schema.prisma", content }],
  });
  const { stdout } = await engine.diff({
    from: from === null ? { tag: "empty" } : side(from),
    to: side(to),
    script: true,
    exitCode: true,
    filters: { externalTables: [], externalEnums: [] },
  });
  return stdout ?? "";
}
