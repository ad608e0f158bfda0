import { chmodSync, rmSync } from "node:fs";
import { type BuildOptions, build, type Plugin } from "esbuild";
import manifest from "@/package.json";
import { buildOpenclawPlugin } from "./build-openclaw-plugin";
import { writeLicences } from "./package/licences";
import { gatherPages } from "./package/pages";

// Makes dist: the command, with all that it needs but the SQLite driver. A checkout runs the same files as a package.

const outdir = "dist/cli";

/** What the entry loads only when it needs it, by the name that it imports each under. */
const LOADED_LATER: Record<string, string> = { main: "cli/main.ts", "hook-errands": "cli/hook-errands.ts" };

const leaveLaterOut: Plugin = {
  name: "leave-later-out",
  setup: ({ onResolve }) =>
    onResolve({ filter: /^\.\// }, ({ path, kind }) =>
      kind === "dynamic-import" && path.slice(2) in LOADED_LATER
        ? { path: `${path}.mjs`, external: true }
        : null,
    ),
};

/** Bundled CommonJS packages load Node's own modules with `require`, which an ES module lacks. */
const WITH_REQUIRE =
  'import { createRequire as requireAt } from "node:module"; const require = requireAt(import.meta.url);';

const common: BuildOptions = {
  outdir,
  bundle: true,
  external: Object.keys(manifest.dependencies),
  // The CommonJS build of jsonc-parser hides its imports from a bundler.
  mainFields: ["module", "main"],
  platform: "node",
  target: "node20",
  logLevel: "warning",
};

rmSync(outdir, { recursive: true, force: true });
await build({
  ...common,
  entryPoints: { ...LOADED_LATER, collector: "lib/collector/worker.ts" },
  outExtension: { ".js": ".mjs" },
  splitting: true,
  format: "esm",
  banner: { js: WITH_REQUIRE },
});
// CommonJS, which Node starts about ten milliseconds sooner.
const { metafile } = await build({
  ...common,
  entryPoints: { watchbill: "cli/entry.ts" },
  outExtension: { ".js": ".cjs" },
  format: "cjs",
  banner: { js: "#!/usr/bin/env node" },
  plugins: [leaveLaterOut],
  metafile: true,
});
const foreign = Object.keys(metafile.inputs).find((path) => path.includes("node_modules"));
if (foreign) throw new Error(`The hook must load no package, and it reaches ${foreign}.`);
chmodSync(`${outdir}/watchbill.cjs`, 0o755);
await buildOpenclawPlugin();
gatherPages();
writeLicences();
