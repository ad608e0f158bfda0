import { relative, resolve, sep } from "node:path";
import { git } from "@/lib/collector/git";
import { isInside } from "@/lib/collector/listing";
import { WatchbillError } from "@/lib/core/errors";
import type { Draft } from "./edit/draft";
import { targetOf } from "./edit/text-file";
import type { Part } from "./model";

/** As git names them, which is where any link leads. */
function namesIn(project: string, parts: readonly Part[]): string[] {
  const paths = parts.map(({ path }) => targetOf(path)).filter((path) => isInside(path, project));
  return [...new Set(paths)].map((path) => relative(project, path).replaceAll(sep, "/"));
}

/** The parts hold this machine's paths, which would break the harness for everyone who pulled them. */
export async function requireUntracked(project: string, parts: readonly Part[]): Promise<void> {
  const listed = await git(project, [
    "--literal-pathspecs",
    "ls-files",
    "-z",
    "--",
    ...namesIn(project, parts),
  ]);
  const tracked = listed?.split("\0")[0];
  if (!tracked) return;
  throw new WatchbillError(
    "conflict",
    `Git tracks ${resolve(project, tracked)}, and --project writes only to files that it does not. Connect the whole machine instead, with --exclude for folders to leave alone.`,
  );
}

/** Keeps the parts out of `git status` and `git add`, in a file that is itself never committed. */
export async function ignorePart(project: string, harness: string, parts: readonly Part[]): Promise<Part[]> {
  const path = (await git(project, ["rev-parse", "--git-path", "info/exclude"]))?.trim();
  if (!path) return [];
  const lines = [
    `# watchbill connect ${harness} --project`,
    ...namesIn(project, parts).map((name) => `/${name}`),
  ];
  const block = (draft: Draft): string => lines.join(draft.eol) + draft.eol;

  function install(draft: Draft): void {
    if (draft.text.includes(block(draft))) return;
    const end = draft.text.length;
    draft.note(end, { at: "ignored files", added: lines.join("\n") });
    draft.splice(end, end, `${end === 0 || draft.text.endsWith("\n") ? "" : "\n"}${lines.join("\n")}\n`);
  }
  function remove(draft: Draft): void {
    const at = draft.text.indexOf(block(draft));
    if (at < 0) return;
    draft.note(at, { at: "ignored files", removed: lines.join("\n") });
    draft.splice(at, at + block(draft).length);
  }
  return [{ name: "git", path: resolve(project, path), install, remove }];
}
