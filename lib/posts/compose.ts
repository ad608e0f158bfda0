import type { CheckpointDraft, CheckpointView } from "@/lib/checkpoints/views";
import { clip, oneLine, plural } from "@/lib/core/text";
import { inert, publishable } from "./text";
import { MAX_BODY_LENGTH } from "./views";

/** Opens the comment, by which it is found again. */
export const MARKER = "<!-- watchbill:status -->";

const PART_LENGTH = 12_000;
/** Five parts of this length fit even if every character needs a gap. */
const SAFE_PART_LENGTH = 6000;

const ORIGINS: Record<CheckpointView["origin"], string> = {
  agent: "written by the agent",
  person: "written by a person",
  record: "drawn from the record, not written by the agent",
};

export interface Heading {
  seat: string;
  origin: CheckpointView["origin"];
  at: string;
  partial: boolean;
  edited: boolean;
}

function code(text: string): string {
  return `\`${oneLine(text).replaceAll("`", "'")}\``;
}

/** The heading is not for editing, so that a comment always says whose words it holds. */
export function composeBody({ seat, origin, at, partial, edited }: Heading, text: string): string {
  const when = `${at.slice(0, 10)} ${at.slice(11, 16)} UTC`;
  const paragraphs = [
    partial ? "### Status: PARTIAL" : "### Status",
    partial && "The agent's context health is red. The work is unfinished, and needs a fresh session.",
    `Watchbill checkpoint of seat ${code(seat)} at ${when}, ${ORIGINS[origin]}.${edited ? " Edited before posting." : ""}`,
    text,
  ];
  return `${MARKER}\n${inert(paragraphs.filter(Boolean).join("\n\n"))}`;
}

/** As a quotation, which ends whatever list or fence the text leaves open. */
function quoted(text: string, max: number): string {
  return text && clip(`> ${text.replaceAll("\n", "\n> ")}`, max);
}

function fileList(files: readonly string[], max: number): string {
  let room = max;
  const lines = files
    .map((file) => `- ${code(file)}`)
    .filter((line) => {
      room -= line.length + 1;
      return room >= 0;
    });
  const left = files.length - lines.length;
  return [...lines, ...(left > 0 ? [`- and ${plural(left, "more file")}`] : [])].join("\n");
}

/** The editable part of a comment, short enough for GitHub under that heading. */
export function composeText(
  heading: Heading,
  checkpoint: CheckpointDraft,
  checkoutDir: string | null,
): string {
  const clean = (text: string): string => publishable(text, checkoutDir);
  const within = (max: number): string =>
    Object.entries({
      "Completed work": quoted(clean(checkpoint.completedWork), max),
      "Remaining tasks": quoted(clean(checkpoint.remainingTasks), max),
      Blockers: quoted(clean(checkpoint.blockers), max),
      "Key context": quoted(
        clean(checkpoint.keyContext)
          .replace(/(?:^|\n)Checkout: \.(?=\n|$)/, "")
          .trim(),
        max,
      ),
      Files: fileList([...new Set(checkpoint.files.map(clean))].filter(Boolean), max),
    })
      .filter(([, part]) => part)
      .map(([title, part]) => `**${title}**\n\n${part}`)
      .join("\n\n");
  const text = within(PART_LENGTH);
  return composeBody(heading, text).length <= MAX_BODY_LENGTH ? text : within(SAFE_PART_LENGTH);
}
