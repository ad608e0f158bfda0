import { existsSync, readFileSync, statSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import { join } from "node:path";
import { expect, test } from "vitest";
import { INSTALLED, installedFiles } from "./installed";

const TARBALL = process.env.WATCHBILL_TEST_TARBALL;
/** Only code that we never run asks for these: speed-ups that are tried and done without, and Ajv's writer of source files. */
const OPTIONAL = /^(?:bufferutil|utf-8-validate|pg-native|ajv(?:-formats)?\/.*)$/;
const LOADS =
  /^(?:import (?:[^"]* from )?|\} from )"([^".][^"]*)";|\b(?:__require|require|import)\("([@a-z][^"]*)"\)/gm;
/** How Turbopack's chunks load what it left out of them. */
const PAGES_LOAD = /\.[xy]\("([@a-z][^"]*)"(?:,\(\)=>require\(|\))/g;

const shipped = installedFiles()
  .filter(({ name, isFile }) => isFile && !name.startsWith("node_modules/"))
  .map(({ name }) => ({ name, text: readFileSync(join(INSTALLED, name), "latin1") }));
const named = (pattern: RegExp) => shipped.filter(({ name }) => pattern.test(name));
const namesOf = (files: typeof shipped) => files.map(({ name }) => name);

test.skipIf(!TARBALL)("the tarball is under 20 MB", () => {
  expect(statSync(TARBALL!).size).toBeLessThan(20_000_000);
});

test("the SQLite driver is all that npm has to install", () => {
  const { dependencies } = JSON.parse(readFileSync(join(INSTALLED, "package.json"), "utf8"));
  // Any other package is bundled, and belongs in devDependencies.
  expect(Object.keys(dependencies)).toEqual(["better-sqlite3"]);
});

test("it holds no native code, source map, cache or secret, and nothing of the machine that built it", () => {
  expect(
    namesOf(
      named(/\.(?:node|so|dylib|dll|exe|map)$|(?:^|\/)(?:\.env|\.npmrc|\.fingerprint|\.next\/cache\/)/),
    ),
  ).toEqual([]);
  expect(namesOf(shipped.filter(({ text }) => text.startsWith("\x7fELF")))).toEqual([]);

  const buildFolders = [`"${process.cwd()}/`, `"${process.cwd()}"`, `file://${process.cwd()}`];
  const madeIn = /watchbill-package-\w{6}\/|git-clone\w{6}|"resolved": *"https?:/;
  const telling = shipped.filter(
    ({ text }) => madeIn.test(text) || buildFolders.some((folder) => text.includes(folder)),
  );
  expect(namesOf(telling)).toEqual([]);
});

test("every package that its code loads is there", () => {
  const loads = (files: typeof shipped, pattern: RegExp) =>
    files.flatMap(({ name, text }) =>
      [...text.matchAll(pattern)].map((match) => ({ name, wanted: (match[1] ?? match[2])! })),
    );
  const all = [
    ...loads(named(/^dist\/cli\/[^/]+js$/), LOADS),
    ...loads(named(/^dist\/pages\/\.next\/server\/.*\.js$/), PAGES_LOAD),
  ];
  expect(all.map(({ wanted }) => wanted)).toEqual(
    expect.arrayContaining(["better-sqlite3", expect.stringMatching(/^next\//)]),
  );

  const lacking = all.filter(({ name, wanted }) => {
    if (isBuiltin(wanted) || OPTIONAL.test(wanted)) return false;
    try {
      return createRequire(join(INSTALLED, name)).resolve(wanted).startsWith(process.cwd());
    } catch {
      return true;
    }
  });
  expect(lacking).toEqual([]);
});

test("it carries the licences of what is bundled, and a manual whose links lead somewhere", () => {
  const licences = readFileSync(join(INSTALLED, "dist", "THIRD-PARTY-LICENSES.txt"), "utf8");
  const bundled = named(/^dist\/cli\//).flatMap(({ text }) => [
    ...text.matchAll(/^\/\/ .*node_modules\/((?:@[^/]+\/)?[^/]+)\//gm),
  ]);
  const packages = new Set([...bundled.map(([, name]) => name), "next", "react", "geist", "tailwindcss"]);
  expect(packages).toContain("zod");
  expect([...packages].filter((name) => !licences.includes(`\n${name} `))).toEqual([]);
  expect(licences).toContain("SIL OPEN FONT LICENSE");

  const links = [...named(/^README\.md$/)[0]!.text.matchAll(/\]\((?!https?:)([^)#]+)/g)].map(
    ([, path]) => path!,
  );
  expect(["LICENSE", ...links].filter((path) => !existsSync(join(INSTALLED, path)))).toEqual([]);
});
