import type { JsonObject } from "@/lib/core/json";
import { countOf, isObject, objectOf, textOf } from "@/lib/harnesses/fields";
import { dateOf, idOf, listOf } from "./fields";
import type { BackupKind } from "./views";

export interface Texts {
  prompt: string;
  thought: string;
  response: string;
}

interface Row {
  author: string | null;
  sessionId: string | null;
  at: Date | null;
  toolCalls: number;
}

/** Its texts are not yet redacted. */
export interface NeoMemory extends Row, Texts {
  id: string;
  model: string;
  tools: string[];
}

export interface NeoSummary extends Row {
  sessionId: string;
  /** As the agents called themselves, which need not be an identity. */
  participant: string | null;
  title: string;
  outcome: string;
  category: string;
  memoryCount: number;
}

const PROMPT = "User Prompt:";
const THOUGHT = "\nAgent Thought:";
const RESPONSE = "\nAgent Response:";
const SUMMARY_PREFIX = "summary_";

/** The knowledge base's rows have the same four keys as memories and summaries, and are neither. */
export function kindOfRow(row: JsonObject): BackupKind | null {
  const data = objectOf(row.data);
  if (row.type === "node" && data.id && (data.label || data.properties)) return "graph";
  if (row.type === "edge" && data.source && data.target) return "graph";
  if (!row.id || !(isObject(row.metadata) || "embedding" in row)) return null;
  const metadata = objectOf(row.metadata);
  if (textOf(row.id).startsWith(SUMMARY_PREFIX) || (metadata.sessionId && metadata.title)) return "summaries";
  const spoken = metadata.sessionId && ("prompt" in metadata || "response" in metadata);
  return metadata.type === "agent-interaction" || spoken || textOf(row.document).startsWith(PROMPT)
    ? "memories"
    : null;
}

/** Where a text quotes a label, the doubtful part goes to the thought, which other seats cannot read. */
export function splitDocument(document: string): Texts {
  if (!document.startsWith(PROMPT)) return { prompt: "", thought: "", response: document };
  const answer = document.lastIndexOf(RESPONSE);
  const before = answer === -1 ? document : document.slice(0, answer);
  const musing = before.indexOf(THOUGHT);
  return {
    prompt: before.slice(PROMPT.length, musing === -1 ? undefined : musing).trim(),
    thought: musing === -1 ? "" : before.slice(musing + THOUGHT.length).trim(),
    response: answer === -1 ? "" : document.slice(answer + RESPONSE.length).trim(),
  };
}

/** `shared` is the owner of what the whole team may read. */
function ownerOf({ agentIdentity, userId }: JsonObject): string | null {
  return idOf(agentIdentity) ?? (userId === "shared" ? null : idOf(userId));
}

export function memoryOf(row: JsonObject): NeoMemory | null {
  const id = idOf(row.id);
  const metadata = objectOf(row.metadata);
  const joined = textOf(row.document);
  // A document without labels could repeat the thought, so it is used only when there is nothing else.
  const usable = joined.startsWith(PROMPT) || !(metadata.prompt || metadata.thought || metadata.response);
  const parts = splitDocument(usable ? joined : "");
  const prompt = textOf(metadata.prompt) || parts.prompt;
  const thought = textOf(metadata.thought) || textOf(metadata.decisionContext) || parts.thought;
  const response = textOf(metadata.response) || parts.response;
  if (!id || !(prompt || thought || response)) return null;
  return {
    ...{ id, prompt, thought, response },
    author: ownerOf(metadata) ?? idOf(metadata.agent),
    sessionId: idOf(metadata.sessionId),
    at: dateOf(metadata.timestamp),
    model: textOf(metadata.model),
    toolCalls: countOf(metadata.amountToolCalls),
    tools: listOf(metadata.toolsUsed),
  };
}

export function summaryOf(row: JsonObject): NeoSummary | null {
  const metadata = objectOf(row.metadata);
  const sessionId = idOf(metadata.sessionId) ?? idOf(textOf(row.id).replace(SUMMARY_PREFIX, ""));
  const outcome = textOf(row.document) || textOf(metadata.summary);
  const title = textOf(metadata.title) || outcome;
  if (!sessionId || !title) return null;
  return {
    ...{ sessionId, title, outcome },
    author: listOf(metadata.sourceAgentIdentities)[0] ?? ownerOf(metadata),
    participant: listOf(metadata.participatingAgents)[0] ?? null,
    at: dateOf(metadata.timestamp),
    category: textOf(metadata.category),
    memoryCount: countOf(metadata.memoryCount),
    toolCalls: countOf(metadata.totalToolCalls),
  };
}
