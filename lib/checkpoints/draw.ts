import { clip, oneLine } from "@/lib/core/text";
import { MAX_FILES } from "./fields";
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
  /** Since that checkpoint, oldest first. */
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
const MAX_STEPS = 12;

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
  const told = turns.filter((turn) => turn.response.trim()).slice(-TURNS_TOLD);
  const lines = told.map(({ open, response }) => `${open ? "Under way: " : ""}${response}`);
  return paragraphs(saved && clip(saved.completedWork, 8000), bullets(lines, 400));
}

function remainingTasks({ saved, turns, handover, promises }: Material): string {
  const last = turns.at(-1);
  const ownSteps = nextStepsIn(last?.response ?? "");
  const steps = [
    ...(last?.open && last.prompt ? [`Finish the request in progress: ${last.prompt}`] : []),
    ...(ownSteps.length > 0 ? ownSteps : nextStepsIn(handover ?? "")),
    ...promises.map((promise) => `Promised: ${promise}`),
  ];
  return paragraphs(saved && clip(saved.remainingTasks, 8000), bullets(steps.slice(0, MAX_STEPS), 600));
}

function keyContext({ saved, lane, checkoutDir, openingPrompt, handover }: Material): string {
  const place = [lane && `Lane: ${lane}`, checkoutDir && `Checkout: ${checkoutDir}`];
  return paragraphs(
    place.filter(Boolean).join("\n"),
    saved
      ? clip(saved.keyContext, 8000)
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
  return [...new Set([...edited, ...(saved?.files ?? []), ...uncommitted].map(inCheckout))].slice(
    0,
    MAX_FILES,
  );
}

/** Quotes the record and infers nothing, so a part that it cannot supply stays empty. */
export function drawCheckpoint(material: Material): CheckpointDraft {
  const failing = bullets(material.failures, 300);
  return {
    completedWork: completedWork(material),
    remainingTasks: remainingTasks(material),
    keyContext: keyContext(material),
    files: files(material),
    blockers: paragraphs(material.saved?.blockers, failing && `The last attempts failed:\n${failing}`),
  };
}
