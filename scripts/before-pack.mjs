import { spawnSync } from "node:child_process";
import { isAbsolute, join } from "node:path";
import { mendGlobalFolder } from "./launch/global-folder.mjs";
import { ROOT } from "./launch/run.mjs";

// npm's `prepare`, the only script that it runs both for `npm pack` and for a git URL. It also runs it after
// `npm install` and before `npx watchbill`, which need no build. Only for packing does it name the folder.
if (isAbsolute(process.env.npm_package_resolved ?? "")) {
  // Standard output is for the tarball's name.
  const { status } = spawnSync(process.execPath, [join(ROOT, "scripts", "build.mjs"), "--no-driver"], {
    stdio: ["ignore", 2, 2],
  });
  if (status === 0) mendGlobalFolder();
  else process.exitCode = 1;
}
