import type { Env } from "@/lib/core/context";
import type { Draft } from "./edit/draft";
import type { Workspace } from "./edit/workspace";

/** How a harness starts Watchbill, whatever its PATH and environment. All three are absolute. */
export interface Launcher {
  node: string;
  script: string;
  /** WATCHBILL_HOME. */
  home: string;
}

/** Where a connection is made. */
export interface Place {
  harness: string;
  /** The harness's home folder. */
  folder: string;
  /** The main checkout, for one repository's connection. Null for the whole machine's. */
  project: string | null;
}

export interface Site extends Place {
  env: Env;
  launcher: Launcher;
  /** The most that one hook injects, in bytes. */
  budget: number;
  files: Workspace;
}

/** One thing that `connect` puts into one file. Doing either step twice changes nothing. */
export interface Part {
  name: string;
  path: string;
  /** What `doctor` says when nothing is wrong with it, if not that it is current. */
  whenSound?: string;
  install(draft: Draft): void;
  remove(draft: Draft): void;
}

/** Something in the user's own settings that keeps a connection from working, or may. */
export interface Obstacle {
  subject: string;
  state: "failed" | "unknown";
  detail: string;
  fix: string;
}

/** How one harness is connected. */
export interface Connector {
  /** The hooks come first. */
  parts(site: Site): [Part, ...Part[]];
  /** For a harness that has no list of hooks in which to find ours. */
  isConnected?(site: Site): boolean;
  /** What every user should know. */
  note?: string;
  /** What a user should know who connects only one repository. */
  projectNote?: string;
  /** Judges the files as `site.files` now holds them. Each subject is the name of a part. */
  obstacles(site: Site): Obstacle[];
  /** The session that an MCP server serves now, when its calls do not name one. */
  servedSession?(env: Env, parentPid: number): string | undefined;
}
