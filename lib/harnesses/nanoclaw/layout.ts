import { hash } from "node:crypto";
import { basename, dirname } from "node:path";
import { type Container, type ContainerFile, type FileLayout, listedConversation } from "../file-layout";
import { ARCHIVE, MESSAGE } from "./reader";
import { type Message, messagesIn } from "./speakers";

const HEADING = /^#\s([^\n]{0,2000})\n\s{0,99}Archived:\s([^\n]{1,99})\n\s{0,99}---[ \t]{0,9}\n/;
const DAY_MS = 24 * 60 * 60_000;

/** The line has no year or zone: it is taken as local, and as the last such time by the date in the file's name. */
function timeOfArchive(archived: string, { path, modifiedAt }: ContainerFile): string | undefined {
  const named = Date.parse(/^\d{4}-\d\d-\d\d/.exec(basename(path))?.[0] ?? "");
  const latest = (named || modifiedAt) + 2 * DAY_MS;
  const year = new Date(latest).getFullYear();
  const [, day, clock] = /^(\w{3} \d\d?)(?:,| at) (.+)$/.exec(archived.replace(/\s/g, " ")) ?? [];
  const time = [year, year - 1]
    .map((one) => Date.parse(`${day}, ${one} ${clock}`))
    .find((one) => one <= latest);
  return day && time ? new Date(time).toISOString() : undefined;
}

function withPlainBreaks(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

function printOf(...parts: string[]): string {
  return hash("sha256", parts.join("\0").replace(/\s+/g, " ")).slice(0, 16);
}

/** Every archive of a session starts alike, and gives each message the same id. */
function identified(messages: readonly Message[]): { conversation: string; texts: string[] } {
  const conversation = printOf(...messages.slice(0, 2).map(({ text }) => text));
  const counts = new Map<string, number>();
  const texts = messages.map(({ speaker, text }) => {
    const print = printOf(conversation, String(speaker === "User"), text);
    counts.set(print, (counts.get(print) ?? 0) + 1);
    return JSON.stringify({ type: MESSAGE, id: `${print}-${counts.get(print)}`, speaker, text });
  });
  return { conversation, texts };
}

const markdownArchive: Container = {
  mayBe: (head) => HEADING.test(withPlainBreaks(head)),
  async open(file) {
    const text = withPlainBreaks(await file.text());
    const [heading = "", title = "", archived = ""] = HEADING.exec(text) ?? [];
    const messages = messagesIn(text.slice(heading.length));
    if (messages.length === 0) return null;
    const { conversation, texts } = identified(messages);
    const timestamp = timeOfArchive(archived.trim(), file);
    const header = { type: ARCHIVE, conversation, title: title.trim(), archived: archived.trim(), timestamp };
    return { conversations: [listedConversation(null, [JSON.stringify(header), ...texts])] };
  },
};

export const nanoclawLayout: FileLayout = {
  containers: [markdownArchive],
  transcriptPaths: /\/conversations\/[^/]+\.md$/,
  // Each group has a folder, which is its agent's working directory.
  surroundings: (path) =>
    basename(dirname(path)) === "conversations" ? { cwd: dirname(dirname(path)) } : {},
};
