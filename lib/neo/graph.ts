import type { JsonObject } from "@/lib/core/json";
import { openScratch } from "@/lib/db/scratch";
import { objectOf, textOf } from "@/lib/harnesses/fields";
import { dateOf, idOf } from "./fields";
import { type Letter, LINK_TYPES, type Link, letterOf } from "./letter";

const SCHEMA = `
  CREATE TABLE node (id TEXT PRIMARY KEY, at INTEGER, json TEXT);
  CREATE TABLE link (source TEXT, json TEXT);
  CREATE INDEX link_source ON link (source);
  CREATE TABLE sent (id TEXT)`;

/** Gathers the mailbox from a graph, whose edges come long after their nodes, without holding it in memory. */
export interface Graph {
  agents: string[];
  humans: string[];
  /** False for a row that is no node or edge. */
  add(row: JsonObject): Promise<boolean>;
  /** Oldest first, with null for one that cannot be used. Unless `whole`, edges may be yet to come. */
  letters(whole: boolean): AsyncGenerator<(Letter | null)[]>;
  count(): Promise<number>;
  close(): void;
}

export function openGraph(): Graph {
  const scratch = openScratch(SCHEMA);
  const agents: string[] = [];
  const humans: string[] = [];

  async function addNode(id: string, data: JsonObject): Promise<void> {
    const label = data.label ?? data.type;
    const properties = objectOf(data.properties);
    if (label === "AgentIdentity") (properties.accountType === "human" ? humans : agents).push(id);
    if (label !== "MESSAGE") return;
    const at = dateOf(properties.sentAt)?.getTime() ?? 0;
    await scratch.run("INSERT OR REPLACE INTO node VALUES (?, ?, ?)", [id, at, JSON.stringify(properties)]);
  }

  async function addEdge(data: JsonObject): Promise<void> {
    const type = textOf(data.type);
    if (!LINK_TYPES.has(type)) return;
    const [source, target] = [idOf(data.source), idOf(data.target)];
    const link = JSON.stringify({ type, target, properties: objectOf(data.properties) });
    if (source && target) await scratch.run("INSERT INTO link VALUES (?, ?)", [source, link]);
  }

  async function read(id: string, whole: boolean): Promise<Letter | null> {
    const [node] = await scratch.all<{ json: string }>("SELECT json FROM node WHERE id = ?", [id]);
    const rows = await scratch.all<{ json: string }>("SELECT json FROM link WHERE source = ?", [id]);
    const links = rows.map(({ json }): Link => JSON.parse(json));
    return letterOf(id, JSON.parse(node?.json ?? "{}"), links, whole ? agents : []);
  }

  return {
    agents,
    humans,
    async add(row) {
      const data = objectOf(row.data);
      const id = row.type === "node" && idOf(data.id);
      if (id) await addNode(id, data);
      else if (row.type === "edge") await addEdge(data);
      return Boolean(id) || row.type === "edge";
    },
    async *letters(whole) {
      await scratch.run("INSERT INTO sent SELECT id FROM node ORDER BY at, rowid", []);
      for await (const page of scratch.rows<{ id: string }>("sent"))
        yield await Promise.all(page.map(({ id }) => read(id, whole)));
    },
    count: async () => (await scratch.all<{ n: number }>("SELECT count(*) AS n FROM node"))[0]?.n ?? 0,
    close: scratch.close,
  };
}
