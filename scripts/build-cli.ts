import { chmodSync, rmSync } from "node:fs";
import { type BuildOptions, build, type Plugin } from "esbuild";
import { buildOpenclawPlugin } from "./build-openclaw-plugin";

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

const common: BuildOptions = {
  outdir,
  bundle: true,
  packages: "external",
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
});
// CommonJS, which Node starts about ten milliseconds sooner.
await build({
  ...common,
  entryPoints: { watchbill: "cli/entry.ts" },
  outExtension: { ".js": ".cjs" },
  format: "cjs",
  banner: { js: "#!/usr/bin/env node" },
  plugins: [leaveLaterOut],
});
chmodSync(`${outdir}/watchbill.cjs`, 0o755);
await buildOpenclawPlugin();
