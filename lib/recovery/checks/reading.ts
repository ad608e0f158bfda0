import type { UnreadFile } from "@/lib/reading/unread";
import type { Check } from "../check";
import { line, list } from "../text/quote";

/** No check of its own unless something was not loaded. It has no line in the ledger, whose form is fixed. */
export function readingFindings(unread: readonly UnreadFile[] = []): Check[] {
  if (unread.length === 0) return [];
  const names = (files: readonly UnreadFile[]): string =>
    list(
      files.map(({ name }) => line(name, 120)),
      5,
    );
  const paths = unread.flatMap(({ path }) => (path ? line(path, 300) : []));
  const absent = unread.filter(({ path }) => !path);
  const remedies = [
    ...(paths.length > 0 ? [`Read ${list(paths, 3)}.`] : []),
    ...(absent.length > 0 ? [`Ask a person to restore ${names(absent)}, or to stop requiring it.`] : []),
  ];
  return [
    {
      key: "reading",
      status: "failed",
      summary: `not loaded: ${names(unread)}`,
      findings: unread.map(
        ({ name, what, problem }) =>
          `The ${what} ${line(name, 300)} was not loaded${problem ? `: it ${problem}` : ""}.`,
      ),
      remedy: remedies.join(" "),
    },
  ];
}
