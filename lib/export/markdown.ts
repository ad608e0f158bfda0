import { oneLine, plural, storable } from "@/lib/core/text";
import type { PromptEvent, TranscriptEvent } from "@/lib/transcripts/events";
import { inputText } from "@/lib/transcripts/items";

export interface Heading {
  title: string | null;
  /** By name. Those that are null are left out. */
  facts: Record<string, string | null>;
}

const SPEAKERS: Record<PromptEvent["origin"], string> = { human: "User", wake: "Wake", task: "Task" };
const FENCE = /^ {0,3}(`{3,}(?=[^`]*$)|~{3,})(.*)$/s;

export const inert = (text: string): string => oneLine(text).replace(/[\\`*_[\]<>&#|]/g, "\\$&");

/** In a fence that nothing inside can close. */
function fenced(text: string): string {
  const longest = (text.match(/`{3,}/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}\n${text.replace(/\n$/, "")}\n${fence}`;
}

/** Outside code, so that a Markdown viewer neither runs HTML nor fetches an image. */
function defused(line: string): string {
  return line.replace(/(?<![`\\])`[^`]{1,500}`(?!`)|\\.|<(?=[a-z/!?])|!(?=\[)/gi, (found) =>
    found.length > 1 ? found : `\\${found}`,
  );
}

/** Its Markdown is kept, inside a quotation that it cannot end, so that no message can pose as another. */
function quoted(text: string): string {
  let open = "";
  let indent = 0;
  const lines = text
    .trim()
    .split(/\r\n|[\r\n]/)
    .map((written) => {
      // A fence moves to the margin: inside a list it would end with the list, and what follows would be live.
      if (!open) indent = FENCE.test(written) ? written.search(/[^ ]/) : 0;
      const line = written.slice(Math.min(indent, written.search(/[^ ]|$/)));
      const [, mark = "", rest = ""] = FENCE.exec(line) ?? [];
      const inCode = open !== "" || mark !== "";
      if (!open) open = mark;
      else if (mark.startsWith(open) && rest.trim() === "") open = "";
      return `> ${inCode ? line : defused(line)}`.trimEnd();
    });
  return lines.join("\n");
}

function partsOf(event: TranscriptEvent): [heading: string, ...body: string[]] | null {
  switch (event.kind) {
    case "prompt":
      return [
        `## ${SPEAKERS[event.origin]}`,
        event.text && quoted(event.text),
        event.images > 0 ? `_${plural(event.images, "image")}, in the JSONL export._` : "",
      ];
    case "reply":
      return [event.channel === "text" ? "## Assistant" : "### Thinking", quoted(event.text)];
    case "tool-call":
      return [`### Tool: ${inert(event.name)}`, fenced(inputText(event.input))];
    case "tool-result":
      return [`### Result: ${event.outcome}`, event.output && fenced(event.output)];
    case "compaction":
      return [
        `## Compaction (${event.trigger})`,
        event.tokensBefore ? `_At ${plural(event.tokensBefore, "token")}._` : "",
      ];
    case "summary":
      return ["### Summary", event.text === null ? "_Encrypted._" : quoted(event.text)];
    case "notice":
      return [`### Notice: ${event.topic}`, fenced(event.text)];
    default:
      return null;
  }
}

/** Nothing is cut. Empty for an event that a person does not read. */
export function eventAsMarkdown(event: TranscriptEvent): string {
  const [heading, ...body] = partsOf(event) ?? [];
  if (!heading) return "";
  const time = event.at === null ? null : new Date(event.at).toJSON();
  const head = [heading, event.sidechain && "sub-agent", time].filter(Boolean).join(" · ");
  return storable(`${[head, ...body].filter(Boolean).join("\n\n")}\n\n`);
}

export function headingAsMarkdown({ title, facts }: Heading): string {
  const lines = Object.entries(facts).flatMap(([name, value]) =>
    value === null ? [] : `- ${name}: ${inert(value)}`,
  );
  return `# ${inert(title || "Session")}\n\n${lines.join("\n")}\n\n`;
}
