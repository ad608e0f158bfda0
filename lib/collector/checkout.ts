import { basename, dirname, isAbsolute, resolve } from "node:path";
import { git } from "./git";

export interface CheckoutPlace {
  root: string;
  /** The main checkout when `root` is a worktree, else `root`. */
  mainDir: string;
  remoteUrl: string | null;
}

export interface Remote {
  name: string;
  url: string;
}

/** `origin`, else the first remote, without any credential in its address. */
export async function remoteOf(root: string): Promise<Remote | null> {
  const listed = await git(root, ["config", "-z", "--get-regexp", String.raw`^remote\..*\.url$`]);
  const remotes = (listed ?? "").split("\0").flatMap((entry) => {
    const [, name, url] = /^remote\.(.+)\.url\n(.+)$/.exec(entry) ?? [];
    return name && url ? [{ name, url: url.replace(/^(https?:\/\/)[^/]*@/i, "$1") }] : [];
  });
  return remotes.find(({ name }) => name === "origin") ?? remotes[0] ?? null;
}

export async function defaultBranchOf(root: string, remote: Remote | null): Promise<string | null> {
  if (!remote) return null;
  const prefix = `refs/remotes/${remote.name}/`;
  const head = await git(root, ["symbolic-ref", "--quiet", `${prefix}HEAD`]);
  return head?.trim().slice(prefix.length) || null;
}

/** The git checkout that holds a folder. Null outside git. */
export async function locateCheckout(dir: string): Promise<CheckoutPlace | null> {
  const args = ["rev-parse", "--path-format=absolute", "--show-toplevel", "--git-common-dir"];
  const [top, common] = (await git(dir, args))?.trimEnd().split("\n") ?? [];
  if (!top || !common || !isAbsolute(top)) return null;
  const root = resolve(top);
  return {
    root,
    mainDir: resolve(basename(common) === ".git" ? dirname(common) : common),
    remoteUrl: (await remoteOf(root))?.url ?? null,
  };
}
