import { clip, oneLine } from "@/lib/core/text";
import { MAX_FILES, MAX_PATH_LENGTH } from "./fields";
import { nextStepsIn } from "./next-steps";
import type { CheckpointDraft } from "./views";

export interface RecordedTurn {
  open: boolean;
  prompt: string;
  response: string;
  files: string[];
}

/** What the record holds on one session's work. */
export interface Material {
  /** The agent's own latest checkpoint. */
  saved: CheckpointDraft | null;
  /** From the one in which that was saved, oldest first. */
  turns: RecordedTurn[];
  openingPrompt: string | null;
  handover: string | null;
  promises: string[];
  lane: string | null;
  checkoutDir: string | null;
  uncommitted: string[];
  /** The attempts that have just failed, one after another. */
  failures: string[];
}

const TURNS_TOLD = 5;
const OUTCOME_LENGTH = 700;
const MAX_STEPS = 12;
/** Leaves each part room for what the record adds. */
const SAVED_PART_LENGTH = 8000;

function bullets(items: readonly string[], max: number): string {
  return [...new Set(items.map(oneLine))]
    .filter(Boolean)
    .map((item) => `- ${clip(item, max)}`)
    .join("\n");
}

function paragraphs(...parts: (string | null | undefined)[]): string {
  return parts.filter(Boolean).join("\n\n");
}

/** A turn's replies are stored one after another, and its outcome is in the last of them. */
function outcomeOf(response: string): string {
  const kept: string[] = [];
  for (const paragraph of response
    .trim()
    .split(/\n\s*\n/)
    .reverse()) {
    if (nextStepsIn(paragraph).length > 0) continue;
    if (kept.length > 0 && kept.join(" ").length + paragraph.length > OUTCOME_LENGTH) break;
    kept.unshift(paragraph);
  }
  return kept.join(" ");
}

function completedWork({ saved, turns }: Material): string {
  const told = turns.filter((turn) => turn.response.trim()).slice(-TURNS_TOLD);
  const lines = told.map(({ open, response }) => `${open ? "Under way: " : ""}${outcomeOf(response)}`);
  return paragraphs(saved && clip(saved.completedWork, SAVED_PART_LENGTH), bullets(lines, OUTCOME_LENGTH));
}

function remainingTasks({ saved, turns, handover, promises }: Material): string {
  const last = turns.at(-1);
  const ownSteps = nextStepsIn(turns.findLast((turn) => !turn.open)?.response ?? "");
  const steps = [
    ...(last?.open && last.prompt ? [`Finish the request in progress: ${last.prompt}`] : []),
    ...(ownSteps.length > 0 ? ownSteps : nextStepsIn(handover ?? "")),
    ...promises.map((promise) => `Promised: ${promise}`),
  ];
  return paragraphs(
    saved && clip(saved.remainingTasks, SAVED_PART_LENGTH),
    bullets(steps.slice(0, MAX_STEPS), 600),
  );
}

function keyContext({ saved, lane, checkoutDir, openingPrompt, handover }: Material): string {
  const place = [lane && `Lane: ${lane}`, checkoutDir && `Checkout: ${checkoutDir}`];
  return paragraphs(
    place.filter(Boolean).join("\n"),
    saved
      ? clip(saved.keyContext, SAVED_PART_LENGTH)
      : openingPrompt && `Opening request: ${clip(openingPrompt.trim(), 1200)}`,
    handover && `Latest handover: ${clip(handover.trim(), 3000)}`,
  );
}

function files({ saved, turns, uncommitted, checkoutDir }: Material): string[] {
  const inCheckout = (path: string): string =>
    checkoutDir && path.startsWith(checkoutDir) && /[\\/]/.test(path.charAt(checkoutDir.length))
      ? path.slice(checkoutDir.length + 1)
      : path;
  const edited = turns.toReversed().flatMap((turn) => turn.files);
  const paths = new Set([...edited, ...(saved?.files ?? []), ...uncommitted].map(inCheckout));
  return [...paths].filter((path) => path.length <= MAX_PATH_LENGTH).slice(0, MAX_FILES);
}

/** Quotes the record and infers nothing, so a part that it cannot supply stays empty. */
export function drawCheckpoint(material: Material): CheckpointDraft {
  const failing = bullets(material.failures, 300);
  return {
    completedWork: completedWork(material),
    remainingTasks: remainingTasks(material),
    keyContext: keyContext(material),
    files: files(material),
    blockers: paragraphs(
      clip(material.saved?.blockers ?? "", SAVED_PART_LENGTH),
      failing && `The last attempts failed:\n${failing}`,
    ),
  };
}
