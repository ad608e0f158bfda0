import type { Moment } from "@/lib/harnesses/hook-dialect";
import type { MachineRoute } from "@/lib/wake/routes";
import type { SessionOptions, TranscriptBuilder } from "../transcripts/builder";
import { claudeSession } from "../transcripts/claude-code";
import { codexSession } from "../transcripts/codex";
import { geminiSession } from "../transcripts/gemini";
import { openclawSession } from "../transcripts/openclaw";

export type HookMoment = Exclude<Moment, "idle">;

/** What a simulated agent needs to know of the harness that it plays. */
export interface Program {
  harness: string;
  /** Below the user's home. */
  home: string;
  version?: string;
  /** The context size at which it compacts. */
  limit: number;
  transcript(options: SessionOptions): TranscriptBuilder;
  /** Its names for the hook's moments. */
  events: Readonly<Record<HookMoment, string>>;
  /** Its hook is called again once it has compacted. */
  startsAfterCompaction: boolean;
  routes: MachineRoute[];
}

const EVENTS: Program["events"] = {
  start: "SessionStart",
  prompt: "UserPromptSubmit",
  tool: "PostToolUse",
  permission: "PermissionRequest",
  stop: "Stop",
  "pre-compact": "PreCompact",
  end: "SessionEnd",
};

export const CLAUDE: Program = {
  harness: "claude-code",
  home: ".claude",
  version: "2.1.358",
  limit: 167_000,
  transcript: claudeSession,
  events: EVENTS,
  startsAfterCompaction: true,
  routes: ["tmux"],
};

export const CODEX: Program = {
  harness: "codex",
  home: ".codex",
  version: "0.177.3",
  limit: 244_000,
  transcript: codexSession,
  events: EVENTS,
  startsAfterCompaction: true,
  routes: ["codex-queue", "codex-control"],
};

export const GEMINI: Program = {
  harness: "gemini",
  home: ".gemini",
  limit: 524_000,
  transcript: geminiSession,
  events: {
    ...EVENTS,
    prompt: "BeforeAgent",
    tool: "AfterTool",
    permission: "Notification",
    stop: "AfterAgent",
    "pre-compact": "PreCompress",
  },
  startsAfterCompaction: false,
  routes: ["tmux"],
};

export const OPENCLAW: Program = {
  harness: "openclaw",
  home: ".openclaw",
  limit: 180_000,
  transcript: openclawSession,
  events: EVENTS,
  startsAfterCompaction: true,
  routes: ["openclaw-gateway"],
};

export const PROGRAMS: readonly Program[] = [CLAUDE, CODEX, GEMINI, OPENCLAW];
