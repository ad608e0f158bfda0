import { join } from "node:path";
import { asLines, put } from "./other-formats";

// Rows in the shapes that Neo's DatabaseService exports.

export const dayAt = (day: number, second = 0) =>
  new Date(Date.UTC(2026, 10, day, 9, 0, second)).toISOString();

export function memoryRow(id: string, who: string, response: string, metadata: object = {}) {
  const texts = { prompt: "What next?", thought: "Private musings.", response };
  return {
    id,
    embedding: [0.25, -0.5, 0.125],
    metadata: {
      ...texts,
      sessionId: `session-${who}`,
      timestamp: Date.parse(dayAt(1)),
      type: "agent-interaction",
      agentIdentity: `@${who}`,
      toolsUsed: '["Read","Edit"]',
      amountToolCalls: 3,
      ...metadata,
    },
    document: `User Prompt: ${texts.prompt}\nAgent Thought: ${texts.thought}\nAgent Response: ${response}`,
  };
}

export function summaryRow(who: string, document: string, day = 1) {
  const sessionId = `session-${who}`;
  const metadata = { sessionId, title: "Grid work", category: "feature", timestamp: Date.parse(dayAt(day)) };
  return {
    id: `summary_${sessionId}`,
    embedding: [0.5],
    metadata: { ...metadata, sourceAgentIdentities: `@${who}` },
    document,
  };
}

export const node = (id: string, label: string, properties: object = {}) => ({
  type: "node",
  data: { id, label, properties },
});

export const identity = (name: string, accountType = "agent") =>
  node(`@${name}`, "AgentIdentity", { accountType });

export const edge = (source: string, type: string, target: string, properties: object = {}) => ({
  type: "edge",
  data: { id: `${source}-${type}-${target}`, source: `MESSAGE:${source}`, target, type, properties },
});

export function message(id: string, from: string, to: string, sentAt: string, more: object = {}) {
  const text = { subject: `About ${id}`, bodyText: `The body of ${id}.` };
  return node(`MESSAGE:${id}`, "MESSAGE", {
    ...text,
    from,
    to,
    sentAt,
    priority: "normal",
    readAt: null,
    ...more,
  });
}

/** Returns the backup's folder. */
export function writeBackup(
  root: string,
  day: number,
  parts: Partial<Record<"memory" | "summaries" | "graph", object[]>>,
) {
  const stamp = dayAt(day).replaceAll(":", "-");
  const folder = join(root, `backup-${stamp}`);
  for (const [name, rows] of Object.entries(parts))
    put(join(folder, name === "graph" ? "graph" : "mc", `${name}-backup-${stamp}.jsonl`), asLines(rows));
  return folder;
}
