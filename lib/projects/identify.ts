import { repoOfRemote } from "@/lib/github/refs";

export interface ProjectClues {
  /** `owner/name` on GitHub. */
  repo?: string | null;
  remoteUrl?: string | null;
  /** The main checkout, which its worktrees share. */
  root?: string | null;
}

export interface ProjectIdentity {
  key: string;
  name: string;
  repo: string | null;
}

/** The last part of a path from any machine, whichever separator that uses. */
export function folderName(path: string): string {
  return path.split(/[\\/]/).findLast(Boolean) ?? path;
}

/** `host/path`, the same for a remote's https, ssh and scp forms, and free of credentials. */
function remoteKey(url: string): string | null {
  const remote = url.trim();
  const parts = remote.includes("://")
    ? /^[\w+]+:\/\/(?:[^/]*@)?([^/@:]+)(?::\d+)?\/(.+)$/.exec(remote)
    : /^(?:[^/@:]*@)?([^/\\@:]{2,}):\/?(.+)$/.exec(remote);
  return parts ? `${parts[1]}/${parts[2]?.replace(/(?:\.git)?\/?$/i, "")}`.toLowerCase() : null;
}

export function identifyProject(clues: ProjectClues, enterpriseHost?: string): ProjectIdentity {
  const { remoteUrl, root } = clues;
  const repo = clues.repo?.toLowerCase() ?? (remoteUrl ? repoOfRemote(remoteUrl, enterpriseHost) : null);
  if (repo) return { key: `github.com/${repo}`, name: repo, repo };
  const key = (remoteUrl && remoteKey(remoteUrl)) || root;
  return key ? { key, name: folderName(key), repo: null } : { key: "default", name: "default", repo: null };
}
