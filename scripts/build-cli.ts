import { chmodSync, rmSync } from "node:fs";
import { build } from "esbuild";

const outdir = "dist/cli";

rmSync(outdir, { recursive: true, force: true });
await build({
  entryPoints: { watchbill: "cli/main.ts", collector: "lib/collector/worker.ts" },
  outdir,
  outExtension: { ".js": ".mjs" },
  bundle: true,
  splitting: true,
  packages: "external",
  platform: "node",
  format: "esm",
  target: "node20",
  banner: { js: "#!/usr/bin/env node" },
  logLevel: "warning",
});
chmodSync(`${outdir}/watchbill.mjs`, 0o755);
