import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const OUTPUT = join("dist", "THIRD-PARTY-LICENSES.txt");
const SOURCES = ["app", "cli", "components", "lib"];
const IMPORT = /\b(?:from|import)[ (]["']((?:@[\w.-]+\/)?\w[\w.-]*)["'/]/g;
const NOTICE = /^(?:licen[cs]e|copying|notice)(?!.*\.js$)/i;
/** Where Next keeps its own copies of other packages. */
const INSIDE_NEXT = join("node_modules", "next", "dist", "compiled");

interface Manifest {
  name: string;
  version?: string;
  license?: string;
  author?: string | { name: string };
  dependencies?: Record<string, string>;
  optionalDependencies?: Record<string, string>;
}

const read = (...path: string[]): string => readFileSync(join(...path), "utf8");
const manifestIn = (folder: string): Manifest => JSON.parse(read(folder, "package.json"));
const filesBelow = (folder: string): string[] =>
  readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => join(folder, name));

function folderOf(name: string, from: string): string | null {
  const folder = join(from, "node_modules", name);
  if (existsSync(join(folder, "package.json"))) return folder;
  return from === "." ? null : folderOf(name, dirname(from));
}

/** What the source imports, and all that those need. A few of them leave no code in the bundles. */
function packageFolders(): Set<string> {
  const folders = new Set<string>();
  const add = (name: string, from: string): void => {
    const folder = folderOf(name, from);
    if (!folder || folders.has(folder) || name.startsWith("@types/")) return;
    folders.add(folder);
    const { dependencies, optionalDependencies } = manifestIn(folder);
    // Next's optional ones are its compiler and Sharp, which are not shipped.
    const needs = { ...dependencies, ...(name !== "next" && optionalDependencies) };
    for (const needed of Object.keys(needs)) add(needed, folder);
  };
  for (const file of SOURCES.flatMap(filesBelow).filter((name) => /\.(?:tsx?|css)$/.test(name)))
    for (const [, name = ""] of read(file).matchAll(IMPORT)) add(name, ".");
  return folders;
}

function noticeIn(folder: string): string {
  const files = readdirSync(folder, { withFileTypes: true }).filter(
    (file) => file.isFile() && NOTICE.test(file.name),
  );
  if (files.length > 0) return files.map(({ name }) => read(folder, name).trim()).join("\n\n");
  const { license = "not stated", author } = manifestIn(folder);
  const by = author ? ` Author: ${typeof author === "string" ? author : author.name}.` : "";
  return `Licence: ${license}.${by} The package carries no text of it.`;
}

/** Bundling leaves the licence files behind, so their texts go into one file. */
export function writeLicences(): void {
  const holders = new Map<string, string[]>();
  const note = (holder: string, text: string): void =>
    void holders.set(text, [...(holders.get(text) ?? []), holder]);
  for (const folder of [...packageFolders()].sort()) {
    const { name, version } = manifestIn(folder);
    note(`${name} ${version}`, noticeIn(folder));
  }
  for (const file of filesBelow(INSIDE_NEXT).filter((name) => name.endsWith("LICENSE")))
    note(`${dirname(file).slice(INSIDE_NEXT.length + 1)} (inside Next)`, read(file).trim());

  const sections = [...holders].map(([text, names]) => `${names.join("\n")}\n\n${text}`);
  const heading = "Watchbill's built files contain code and fonts from these packages, under these licences.";
  writeFileSync(OUTPUT, `${[heading, ...sections].join(`\n\n${"=".repeat(80)}\n`)}\n`);
}
