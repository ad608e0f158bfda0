import { existsSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { fileStamp } from "@/lib/core/time";
import type { Location } from "./location";

type Occasion = "migration" | "restore";

/** For each occasion. */
const KEPT = 3;
const SUFFIX = /^\.before-(migration|restore)-\d{8}T[\d.]+Z/;

/** What the names of a database's safety copies start with. SQLite's lie beside it. */
export function copyStem(location: Location, home: string): string {
  if (location.dialect === "postgres") return join(home, "postgres");
  return existsSync(location.file) ? realpathSync(location.file) : location.file;
}

export function newCopyPath(stem: string, occasion: Occasion): string {
  return `${stem}.before-${occasion}-${fileStamp(new Date())}`;
}

/** Where a copy or a restored database is made. A process that is killed leaves it behind. */
export function draftPath(stem: string, occasion: Occasion): string {
  return `${stem}.${occasion}-draft`;
}

/** Oldest first, each as its files: a damaged database is set aside with its log. */
function copiesOf(stem: string, occasion?: Occasion): string[][] {
  const [folder, prefix] = [dirname(stem), basename(stem)];
  const copies = new Map<string, string[]>();
  for (const name of existsSync(folder) ? readdirSync(folder).sort() : []) {
    const [copy, made] = (name.startsWith(prefix) && SUFFIX.exec(name.slice(prefix.length))) || [];
    if (copy && made === (occasion ?? made))
      copies.set(copy, [...(copies.get(copy) ?? []), join(folder, name)]);
  }
  return [...copies.values()];
}

export function countCopies(stem: string): number {
  return copiesOf(stem).length;
}

export function pruneCopies(stem: string, occasion: Occasion): void {
  for (const path of copiesOf(stem, occasion).slice(0, -KEPT).flat()) rmSync(path, { force: true });
}

export function removeCopies(stem: string): void {
  const drafts = [draftPath(stem, "migration"), draftPath(stem, "restore")];
  for (const path of [...copiesOf(stem).flat(), ...drafts]) rmSync(path, { force: true });
}
