import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { DIALECTS, readSchema, schemaFor } from "./prisma-schema";

const prismaCli = createRequire(import.meta.url).resolve("prisma/build/index.js");

// As deep as prisma/schema, so the generator's relative output path holds.
const folder = ".cache/schema";
mkdirSync(folder, { recursive: true });

for (const dialect of DIALECTS) {
  const file = `${folder}/${dialect}.prisma`;
  writeFileSync(file, schemaFor(dialect, readSchema()));
  execFileSync(process.execPath, [prismaCli, "generate", "--no-hints", "--schema", file], {
    stdio: ["ignore", "ignore", "inherit"],
    // `generate` never runs the schema engine, but downloads it unless some executable is named.
    env: { ...process.env, PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: "1" },
  });
}
