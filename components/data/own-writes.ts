/** Long enough for the fetches that follow a write. */
const LATELY_MS = 2_000;

let lastAt = Number.NEGATIVE_INFINITY;

export function noteWrite(): void {
  lastAt = performance.now();
}

/** What changes on the page now is most likely the person's own doing. */
export function wroteLately(): boolean {
  return performance.now() - lastAt < LATELY_MS;
}
