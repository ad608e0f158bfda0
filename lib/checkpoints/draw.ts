import { clip, oneLine } from "@/lib/core/text";
import { accountOf, looseEnd, type RecordedTurn } from "./account";
import { MAX_FILES, MAX_PATH_LENGTH } from "./fields";
import { nextStepsIn, plansIn } from "./next-steps";
import type { CheckpointDraft } from "./views";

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

function completedWork({ saved, turns }: Material): string {
  return paragraphs(saved && clip(saved.completedWork, SAVED_PART_LENGTH), ...accountOf(turns));
}

function remainingTasks({ saved, turns, handover, promises }: Material): string {
  const reply = turns.findLast((turn) => !turn.open)?.response ?? "";
  const stated = [nextStepsIn(reply), nextStepsIn(handover ?? ""), plansIn(reply), plansIn(handover ?? "")];
  const steps = [
    looseEnd(turns) ?? "",
    ...(stated.find((steps) => steps.length > 0) ?? []),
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
