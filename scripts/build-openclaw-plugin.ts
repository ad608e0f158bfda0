import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { VERSION } from "@/lib/core/version";
import { PLUGIN_FILES, PLUGIN_FOLDER } from "@/lib/harnesses/openclaw/names";
import { manifestOf, packageOf } from "@/lib/harnesses/openclaw/plugin/manifest";
import { describeTool } from "@/lib/mcp/describe";
import { TOOLS } from "@/lib/mcp/tools";

/** `connect` copies the result into OpenClaw's home, where no package of ours is to be found. */
export async function buildOpenclawPlugin(): Promise<void> {
  const tools = TOOLS.map(describeTool);
  const { metafile } = await build({
    entryPoints: ["lib/harnesses/openclaw/plugin/index.ts"],
    outfile: join(PLUGIN_FOLDER, PLUGIN_FILES.code),
    bundle: true,
    packages: "external",
    platform: "node",
    format: "esm",
    define: { WATCHBILL_TOOLS: JSON.stringify(tools) },
    metafile: true,
    logLevel: "warning",
  });
  const imports = Object.values(metafile.outputs).flatMap((output) => output.imports);
  const foreign = imports.find(({ path }) => !/^(?:node:|openclaw\/)/.test(path));
  if (foreign) throw new Error(`OpenClaw's plugin must not import the package ${foreign.path}.`);

  const write = (name: string, value: object): void =>
    writeFileSync(join(PLUGIN_FOLDER, name), `${JSON.stringify(value, null, 2)}\n`);
  write(PLUGIN_FILES.manifest, manifestOf(tools.map(({ name }) => name)));
  write(PLUGIN_FILES.package, packageOf(VERSION));
}
