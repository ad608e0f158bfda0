import type { Launcher } from "@/lib/connect/model";
import type { JsonObject } from "@/lib/core/json";

// The part of OpenClaw's plugin interface that is used, as of 2026.9.6.

/** Each hook fills in other fields. Some compactions give only the key. */
export interface HookContext {
  agentId?: string;
  /** The conversation, such as `agent:main:main`. Its `sessionId` can change. */
  sessionKey?: string;
  sessionId?: string;
  workspaceDir?: string;
  trigger?: string;
  contextTokenBudget?: number;
}

export interface Message {
  role?: string;
  content?: string | { text?: string }[];
}

export interface ToolResult {
  content: JsonObject[];
  details?: unknown;
}

export interface Tool {
  name: string;
  label: string;
  description: string;
  parameters: JsonObject;
  catalogMode: "direct-only";
  execute(callId: string, input: JsonObject): Promise<ToolResult>;
}

export interface HookEvents {
  before_prompt_build: { prompt: string; messages?: Message[] };
  model_call_started: HookContext;
  agent_end: { messages?: Message[] };
  before_compaction: unknown;
  after_compaction: { compactedCount?: number };
  session_end: { sessionId: string; nextSessionId?: string; reason?: string };
}

export interface Host {
  config: unknown;
  pluginConfig: Launcher;
  logger: { warn(message: string): void };
  runtime: {
    state: { resolveStateDir(): string };
    agent: {
      resolveAgentWorkspaceDir(config: unknown, agentId: string): string;
      session: {
        getSessionEntry(session: {
          agentId: string;
          sessionKey: string;
        }): { sessionId?: string; spawnedBy?: string } | undefined;
      };
    };
    subagent: {
      run(turn: {
        sessionKey: string;
        message: string;
        deliver: false;
        idempotencyKey: string;
      }): Promise<unknown>;
    };
  };
  on<Name extends keyof HookEvents>(
    name: Name,
    handler: (event: HookEvents[Name], context: HookContext) => unknown,
    options?: { timeoutMs: number },
  ): void;
  registerTool(toolsFor: (context: HookContext) => Tool[], options: { names: string[] }): void;
  registerAgentToolResultMiddleware(
    amend: (
      event: { result: ToolResult },
      context: HookContext,
    ) => Promise<{ result: ToolResult } | undefined>,
    options: { runtimes: string[] },
  ): void;
  registerService(service: { id: string; start(): Promise<void>; stop(): void }): void;
}

/** What the plugin takes from OpenClaw's own modules. */
export interface Sdk {
  appendMessage(
    target: { agentId: string; sessionKey: string; sessionId: string },
    message: JsonObject,
  ): Promise<unknown>;
  callGateway(method: string, params: JsonObject): Promise<JsonObject>;
}
