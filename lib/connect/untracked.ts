import { relative, resolve, sep } from "node:path";
import { git } from "@/lib/collector/git";
import { isInside } from "@/lib/collector/listing";
import { WatchbillError } from "@/lib/core/errors";
import type { Draft } from "./edit/draft";
import { targetOf } from "./edit/text-file";
import type { Part } from "./model";
import { worktreesOf } from "./worktrees";

/** The parts' files in each checkout, as git names them, which is where any link leads. */
function namesByCheckout(project: string, parts: readonly Part[]): [checkout: string, name: string][] {
  const innermostFirst = [project, ...worktreesOf(project)].sort((a, b) => b.length - a.length);
  return [...new Set(parts.map(({ path }) => targetOf(path)))].flatMap((path) => {
    const checkout = innermostFirst.find((folder) => isInside(path, folder));
    return checkout ? [[checkout, relative(checkout, path).replaceAll(sep, "/")]] : [];
  });
}

/** The parts hold this machine's paths, which would break the harness for everyone who pulled them. */
export async function requireUntracked(project: string, parts: readonly Part[]): Promise<void> {
  for (const [checkout, name] of namesByCheckout(project, parts)) {
    if (!(await git(checkout, ["--literal-pathspecs", "ls-files", "--", name]))) continue;
    throw new WatchbillError(
      "conflict",
      `Git tracks ${resolve(checkout, name)}, and --project writes only to files that it does not. Connect the whole machine instead, with --exclude for folders to leave alone.`,
    );
  }
}

/** Keeps the parts out of `git status` and `git add`, in a file that is itself never committed. */
export async function ignorePart(project: string, harness: string, parts: readonly Part[]): Promise<Part[]> {
  const path = (await git(project, ["rev-parse", "--git-path", "info/exclude"]))?.trim();
  if (!path) return [];
  const lines = [
    `# watchbill connect ${harness} --project`,
    ...new Set(namesByCheckout(project, parts).map(([, name]) => `/${name}`)),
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
