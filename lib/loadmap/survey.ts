import { join } from "node:path";
import type { Env } from "@/lib/core/context";
import type { Json, JsonObject } from "@/lib/core/json";
import { clip, oneLine, storable } from "@/lib/core/text";
import { isObject } from "@/lib/harnesses/fields";
import { redactText } from "@/lib/transcripts/redact";
import type { Disk } from "./disk";
import type { Loader, Rule } from "./loader";
import type { MappedFile, Warning } from "./model";
import { isWithin, labelOf, markedRoot } from "./paths";
import { type Document, decode, tokensOf } from "./text/document";

/** Where a session would start. */
export interface Site {
  dir: string;
  userHome: string;
  env: Env;
  /** The harness's folder, where it is known better than from `env`. */
  home?: string;
  /** Stands for `/`: managed settings are looked for below it, and a checkout inside it has no folders above it. */
  systemRoot: string;
  platform: string;
  /** How many folders are searched for nested files. */
  maxFolders: number;
}

export type Details = Partial<Pick<MappedFile, "via" | "globs" | "cuts" | "marks" | "startTokens">>;
type Finding = Pick<Warning, "code" | "path" | "message" | "fix" | "target"> & {
  line?: number;
  quote?: string;
};

/** A little over the largest file that any harness loads whole. */
const MAX_READ = 4.5 * 1024 * 1024;
const MAX_SETTINGS = 32 * 1024 * 1024;

const FAULTS = {
  dangling: ["is a link to a file that does not exist", "Point the link at a file, or remove it."],
  loop: ["is a link that leads back to itself", "Point the link at a file, or remove it."],
  denied: ["cannot be read: permission denied", "Make it readable for the agent's user."],
  special: ["is a pipe, socket or device", "Replace it with an ordinary file."],
  folder: ["is a folder", "Rename the folder, or put a file in its place."],
} as const;

export function safeLine(text: string, max: number = 240): string {
  return storable(clip(oneLine(redactText(text)), max));
}

/** A map in the making: what a harness's rules read the disk through, and note their verdicts in. */
export class Survey {
  readonly disk: Disk;
  readonly site: Site;
  readonly loader: Loader;
  readonly gitRoot: string | null;
  readonly root: string;
  readonly home: string;
  readonly memoryDir: string | null = null;
  /** By path, in the order in which they load. */
  readonly files = new Map<string, { file: MappedFile; document: Document | null }>();
  readonly warnings = new Map<string, Warning>();
  private readonly realPaths = new Map<string, MappedFile>();

  constructor(disk: Disk, site: Site, loader: Loader) {
    this.disk = disk;
    this.site = site;
    this.loader = loader;
    this.gitRoot = markedRoot(disk, site.dir);
    this.root = this.gitRoot ?? site.dir;
    this.home = site.home ?? loader.home(this);
    this.memoryDir = loader.memoryDir(this);
  }

  /** Null when the repository has pointed it at what may be any folder of the user's. */
  ownMemoryDir(): string | null {
    const { disk, memoryDir, root } = this;
    if (!memoryDir || !this.loader.projectChoseMemoryDir?.(this)) return memoryDir;
    return isWithin(disk.realPath(memoryDir), disk.realPath(root)) ? memoryDir : null;
  }

  label(path: string): string {
    return labelOf(path, { root: this.root, userHome: this.site.userHome, memoryDir: this.memoryDir });
  }

  isFile(path: string): boolean {
    return this.disk.stat(path).kind === "file";
  }

  /** True also for a broken link, which may have led to one, and of which `within` warns. */
  mayBeFolder(path: string): boolean {
    return ["folder", "dangling", "loop"].includes(this.disk.stat(path).kind);
  }

  /** The paths in a folder, in order. */
  within(folder: string): string[] {
    const { kind } = this.disk.stat(folder);
    if (kind === "missing" || kind === "file") return [];
    const entries = kind === "folder" ? this.disk.list(folder) : null;
    if (!entries) this.fault(folder, kind === "folder" ? "denied" : kind);
    return (entries ?? []).map(({ name }) => join(folder, name)).sort();
  }

  private fault(path: string, fault: keyof typeof FAULTS): void {
    const [problem, fix] = FAULTS[fault];
    this.warn({ code: "unreadable", path, message: `${this.label(path)} ${problem}.`, fix });
  }

  /** Null for a file that is not there. One that is there and cannot be read is also mapped, with a warning. */
  open(path: string, kind: MappedFile["kind"]): Document | null {
    const found = this.disk.stat(path);
    if (found.kind === "missing") return null;
    const bytes = found.kind === "file" ? this.disk.read(path, MAX_READ) : null;
    if (found.kind === "file" && bytes) {
      const { size, changedAt } = found;
      return { path, realPath: this.disk.realPath(path), size, changedAt, bytes, ...decode(bytes) };
    }
    this.fault(path, found.kind === "file" ? "denied" : found.kind);
    const file = this.describe(path, found.kind === "file" ? found.size : 0, kind, this.loader.unreadable);
    this.files.set(path, { file, document: null });
    return null;
  }

  /** Another program's settings. What cannot be parsed counts as empty, with a warning. */
  settings(path: string, parse: (text: string) => unknown): JsonObject {
    if (this.disk.stat(path).kind === "missing") return {};
    try {
      const bytes = this.disk.read(path, MAX_SETTINGS);
      const text = bytes && decode(bytes).text.trim();
      const value = text === null ? null : text ? (parse(text) as Json) : {};
      if (isObject(value)) return value;
    } catch {
      // The parser's message may quote a secret from the file.
    }
    const message = `${this.label(path)} cannot be read as settings, so the map leaves it out.`;
    this.warn({ code: "settings", path, message, fix: "Mend the file's syntax or permissions." });
    return {};
  }

  private describe(path: string, bytes: number, kind: MappedFile["kind"], rule: Rule): MappedFile {
    return {
      path,
      label: this.label(path),
      kind,
      loads: rule.loads,
      afterCompaction: rule.returns === true,
      ...(rule.returns === "if-invoked" && { returnsIfInvoked: true }),
      truncated: false,
      bytes,
      tokens: tokensOf(bytes),
      startTokens: 0,
      rule: rule.id,
      cuts: [],
    };
  }

  /** True when this file, under any of its names, is already known to load. */
  loads({ realPath }: Pick<Document, "realPath">): boolean {
    return this.realPaths.has(realPath);
  }

  /** A verdict of `never` gives way to any other on the same file. */
  add(document: Document, kind: MappedFile["kind"], rule: Rule, details: Details = {}): void {
    const { path, realPath, size, changedAt } = document;
    if (rule.loads === "never" && (this.loads(document) || this.files.has(path))) return;
    const cuts = details.cuts ?? [];
    const lost = cuts.reduce((sum, { lostBytes }) => sum + lostBytes, 0);
    const file: MappedFile = {
      ...this.describe(path, size, kind, rule),
      ...(realPath !== path && { realPath }),
      truncated: cuts.length > 0,
      startTokens: rule.loads === "start" ? tokensOf(Math.max(0, size - lost)) : 0,
      changedAt: new Date(changedAt).toJSON() ?? undefined,
      ...details,
    };
    this.files.delete(path);
    this.files.set(path, { file, document });
    if (rule.loads === "never") return;
    this.realPaths.set(realPath, file);
    if (!document.utf16) return;
    const message = `${file.label} is saved as UTF-16, which ${this.loader.label} reads as garbage.`;
    this.warn({ code: "encoding", path, message, fix: "Save it as UTF-8." });
  }

  /** Opens a file and maps it, unless it is already known to load. */
  take(path: string, kind: MappedFile["kind"], rule: Rule, details?: Details): Document | null {
    const document = this.open(path, kind);
    if (!document || this.loads(document)) return null;
    this.add(document, kind, rule, details);
    return document;
  }

  warn({ line, quote, message, fix, ...rest }: Finding): void {
    this.warnings.set(`${rest.code} ${rest.path} ${rest.target ?? line}`, {
      ...rest,
      line: line ?? null,
      message: safeLine(message, 1000),
      quote: quote === undefined ? null : safeLine(quote),
      fix: safeLine(fix, 1000),
    });
  }
}
