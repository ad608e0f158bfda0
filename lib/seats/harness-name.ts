import { z } from "zod";

/** The public names. A seat may be of a harness whose transcripts Watchbill cannot read. */
const WELL_KNOWN = ["claude-code", "codex", "gemini", "openclaw", "pi", "nanoclaw"];
const SLUG = /^[a-z][a-z0-9-]{0,31}$/;

function stem(name: string): string {
  return name.replace(/[^a-z0-9]/g, "").replace(/^(?:anthropic|openai|google)(?=.)|(?<=.)cli$/g, "");
}

/** Equal but for one letter added, dropped or changed, or two swapped. */
function nearlyEqual(a: string, b: string): boolean {
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  const [x, y] = [a.slice(same), b.slice(same)];
  const swapped = `${x.charAt(1)}${x.charAt(0)}${x.slice(2)}`;
  return x.slice(1) === y.slice(1) || x.slice(1) === y || x === y.slice(1) || swapped === y;
}

function meantBy(name: string): string | undefined {
  // Too many names are one letter away from a very short one.
  return WELL_KNOWN.filter((known) => known.length > 2).find((known) =>
    [known, known.split("-")[0] ?? known].some((form) => nearlyEqual(stem(name), stem(form))),
  );
}

function faultOf(name: string): string | null {
  if (WELL_KNOWN.includes(name)) return null;
  // A seat under a misspelt harness would never be joined by its transcripts.
  const meant = meantBy(name.slice(0, 64));
  if (meant) return `"${name.slice(0, 64)}" is not a harness. Did you mean "${meant}"?`;
  return SLUG.test(name)
    ? null
    : `Expected ${WELL_KNOWN.join(", ")}, or another name of up to 32 letters, digits and dashes.`;
}

export const harnessNameSchema = z
  .string()
  .trim()
  .toLowerCase()
  .superRefine((name, check) => {
    const message = faultOf(name);
    if (message) check.addIssue({ code: "custom", message });
  });
