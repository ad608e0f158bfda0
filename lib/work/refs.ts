export function repoOfRef(ref: string): string {
  return ref.slice(0, ref.lastIndexOf("#"));
}

/** `#12` within its own repository. */
export function shortRef(ref: string, repo: string | null): string {
  return repoOfRef(ref) === repo ? ref.slice(repo.length) : ref;
}

const collator = new Intl.Collator("en", { numeric: true });

/** Puts #9 before #10. */
export function inNaturalOrder(a: string, b: string): number {
  return collator.compare(a, b) || Number(a > b) - Number(a < b);
}

/** "#1, #2, #3 and 4 more". */
export function listOf(names: readonly string[], most: number = 3): string {
  const shown = names.length > most + 1 ? [...names.slice(0, most), `${names.length - most} more`] : names;
  return shown.length > 1 ? `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}` : (shown[0] ?? "");
}

export function isInPlay({ state }: { state: string }): boolean {
  return state === "open" || state === "draft";
}

export function isOver({ state }: { state: string }): boolean {
  return state === "merged" || state === "closed";
}
