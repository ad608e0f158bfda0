import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { brotliDecompressSync } from "node:zlib";

export const RELEASED = fileURLToPath(new URL("../../fixtures/released", import.meta.url));

/** Oldest first. Each is named by its last migration. */
export function releasedSets() {
  const names = readdirSync(RELEASED).filter((name) => /^\d{4}_/.test(name));
  return names.sort().map((name) => {
    const unpack = (file: string) => brotliDecompressSync(readFileSync(join(RELEASED, name, file)));
    return {
      name,
      backup: join(RELEASED, name, "backup.jsonl.gz"),
      database: () => unpack("watchbill.db.br"),
      openapi: () => JSON.parse(unpack("openapi.json.br").toString()),
      json: (file: "team" | "mcp-tools" | "migrations") =>
        JSON.parse(readFileSync(join(RELEASED, name, `${file}.json`), "utf8")),
    };
  });
}

export type ReleasedSet = ReturnType<typeof releasedSets>[number];
