import { appendFileSync, mkdirSync } from "node:fs";
import { dirname } from "node:path";

export interface SessionOptions {
  sessionId?: string;
  cwd?: string;
  branch?: string;
  model?: string;
  /** The harness's. */
  version?: string;
  remoteUrl?: string;
  /** Stamps each record. By default the real time, so that the session is live. */
  now?: () => Date;
  spend?: Spend;
}

/** How much of a call's context came from the cache, and how much the model wrote. */
export type Spend = (tokens: number) => { cached: number; output: number };

export const UNCACHED: Spend = () => ({ cached: 0, output: 50 });

export interface Result {
  output?: string;
  failed?: boolean;
  /** The size of the context at this call. */
  tokens?: number;
}

export interface Change {
  before: string;
  after: string;
}

/** Every method returns whole lines, each ending in a newline: join them, or append them to a file. */
export interface TranscriptBuilder {
  sessionId: string;
  /** Where the harness would keep the file, below its home. */
  relativePath: string;
  /** What the harness writes before the first prompt. */
  start(): string;
  /** The instruction files of a new context, where the harness records them. */
  loaded?(paths: readonly string[]): string;
  prompt(text: string): string;
  /** What a hook gave the model. */
  told(text: string): string;
  /** A reply that ends the turn, with a context of `tokens`. */
  reply(text: string, tokens: number): string;
  /** A shell command and its result, in the middle of a turn. */
  command(command: string, result?: Result): string;
  /** A shell command whose result has to wait for a permission, where the harness records the two apart. */
  pending?(command: string): { call: string; result(output: string): string };
  read(path: string, result?: Result): string;
  edit(path: string, change?: Change, tokens?: number): string;
  /** A call of one of Watchbill's MCP tools. */
  mcp(tool: string, input: object, result?: Result): string;
  compaction(tokensBefore: number, trigger?: "auto" | "manual", summary?: string): string;
  /** The call that starts a sub-agent, and that agent's own file. Only where Watchbill can see one. */
  subagent?(task: string, report: string): { call: string; own: TranscriptBuilder };
}

export const ANY_CHANGE: Change = { before: "a", after: "b" };

export const line = (record: object): string => `${JSON.stringify(record)}\n`;

export function appendTo(path: string, ...lines: string[]): string {
  mkdirSync(dirname(path), { recursive: true });
  appendFileSync(path, lines.join(""));
  return path;
}
