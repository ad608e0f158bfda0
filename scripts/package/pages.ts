import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join, relative, sep } from "node:path";
import { PAGES_FOLDER } from "@/lib/core/package-root";
import manifest from "@/package.json";

const STANDALONE = join(".next", "standalone");
const INSTALLED = Object.keys(manifest.dependencies);
/** npm installs native packages for each machine. Sharp is native too, but only the image optimiser uses it, which is off. */
const LEFT_OUT = [...INSTALLED, "sharp", "@img", "thread-stream/test"];
const NOT_RUN = /\.(?:map|nft\.json|d\.ts)$/;

function copy(from: string, to: string, leftOut: string[] = []): void {
  const filter = (path: string): boolean => {
    const name = relative(from, path).replaceAll(sep, "/");
    return !leftOut.includes(name) && !NOT_RUN.test(name);
  };
  cpSync(from, join(PAGES_FOLDER, to), { recursive: true, filter });
}

/** Turbopack reaches each package that it does not bundle through a link with a hash in its name, and npm packs no links. */
function replaceLinks(folder: string): void {
  if (!existsSync(folder)) return;
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const link = join(folder, entry.name);
    if (entry.isDirectory()) replaceLinks(link);
    if (!entry.isSymbolicLink()) continue;
    const name = readlinkSync(link)
      .replaceAll(sep, "/")
      .replace(/^.*node_modules\//, "");
    if (!INSTALLED.includes(name)) {
      copy(join(STANDALONE, "node_modules", name), link);
      continue;
    }
    mkdirSync(join(PAGES_FOLDER, link), { recursive: true });
    writeFileSync(join(PAGES_FOLDER, link, "index.js"), `module.exports = require("${name}");\n`);
  }
}

/** Next notes the folder that it built in, and does not need it to serve. */
function forgetBuildFolder(): void {
  const file = join(PAGES_FOLDER, ".next", "required-server-files.json");
  const text = readFileSync(file, "utf8");
  const { appDir } = JSON.parse(text) as { appDir: string };
  writeFileSync(file, text.replaceAll(JSON.stringify(appDir), '"."'));
}

/** Gathers the built pages and the part of Next that serves them, so that they need nothing else of the checkout. */
export function gatherPages(): void {
  rmSync(PAGES_FOLDER, { recursive: true, force: true });
  // `npm run dev` builds none.
  if (!existsSync(join(STANDALONE, ".next", "BUILD_ID"))) return;
  copy(join(STANDALONE, ".next"), ".next", ["node_modules", "required-server-files.js"]);
  copy(join(".next", "static"), join(".next", "static"));
  copy(join(STANDALONE, "node_modules"), "node_modules", LEFT_OUT);
  replaceLinks(join(".next", "node_modules"));
  forgetBuildFolder();
}
