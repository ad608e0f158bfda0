import { setTimeout as sleep } from "node:timers/promises";
import type { Outcome } from "@/lib/wake/protocol";
import type { Screen } from "./screen";
import { busy, literally, PANE_GONE, PANE_IN_USE, press, repeated, type Target, viewPane } from "./tmux-pane";

export type { Screen };

/** What a harness makes of its own screen and records. */
export interface Sight {
  /** What its input box holds, placeholders aside. Null when keys would go elsewhere, as in a dialog or a menu. */
  draft: string | null;
  /** Any other reason not to type: a turn is running, or the process has gone on to another session. */
  obstacle?: Outcome;
}

export interface Typing extends Target {
  /** One line of printable ASCII. */
  text: string;
  /** Called before the text is typed, and again before Enter. */
  look(screen: Screen): Sight | Promise<Sight>;
}

/** Typed first, to see whether keys arrive as text. In Vim's normal mode, where they are commands, it does nothing. */
const TRIAL_KEY = "[";
/** Enter straight after the text would be taken for part of a paste. */
const BEFORE_ENTER_MS = 500;
const DRAWN = { withinMs: 2500, lookEveryMs: 40 };
const NO_PANE = /can't find|no server running|No such file|Connection refused|server exited/;
const NOT_TEXT = busy("Keys do not reach its input box as text. It may be in Vim's normal mode.");

/** By pane: text that a dialog or copy mode kept from being taken back. It must not pass for a person's. */
const stranded = new Map<string, string>();
const keyOf = ({ tmux }: Target): string => `${tmux.pane} ${tmux.socket}`;

/** Where a line wraps, spaces come and go. */
const squeezed = (text: string): string => text.replace(/\s/g, "");

async function see(typing: Typing): Promise<Sight> {
  const view = await viewPane(typing);
  return "result" in view ? { draft: null, obstacle: view } : typing.look(view);
}

/** The first sight that is `settled`, or the last. A busy machine may be late in drawing. */
async function seeUntil(typing: Typing, settled: (draft: string) => boolean): Promise<Sight> {
  const until = Date.now() + DRAWN.withinMs;
  for (;;) {
    const sight = await see(typing);
    if (Date.now() > until || (sight.draft !== null && settled(squeezed(sight.draft)))) return sight;
    await sleep(DRAWN.lookEveryMs);
  }
}

function obstacleIn({ draft, obstacle }: Sight, expected: string): Outcome | undefined {
  if (obstacle) return obstacle;
  if (draft === null) return busy("It is showing a dialog or a menu.");
  if (squeezed(draft) === squeezed(expected)) return undefined;
  return draft.trim() === "" ? NOT_TEXT : busy("A person has typed something that is not sent yet.");
}

/** Deletes `text`, and nothing that a person has typed around it. Where it is not seen whole, no key is safe. */
async function takeBack(typing: Typing, text: string, { draft }: Sight): Promise<void> {
  const at = squeezed(draft ?? "").indexOf(squeezed(text));
  if (draft === null || at < 0) return;
  const end = [...draft.matchAll(/\S/g)][at + squeezed(text).length - 1]?.index ?? 0;
  const after = [...new Intl.Segmenter().segment(draft.slice(end + 1))].length;
  const keys = [...repeated(after, "Left"), ...repeated(text.length, "BSpace"), ...repeated(after, "Right")];
  if (await press(typing, ...keys)) stranded.delete(keyOf(typing));
}

/** Adds to the input box until it holds `text`. Otherwise says why not, and leaves the box as it was. */
async function fill(
  typing: Typing,
  text: string,
  keys: string[],
  restMs: number,
): Promise<Outcome | undefined> {
  if (!(await press(typing, ...keys))) return PANE_IN_USE;
  stranded.set(keyOf(typing), text);
  await sleep(restMs);
  const whole = squeezed(text);
  const sight = await seeUntil(
    typing,
    (draft) => draft === whole || !(whole.startsWith(draft) || draft === TRIAL_KEY),
  );
  const obstacle = obstacleIn(sight, text);
  if (obstacle) await takeBack(typing, text, sight);
  return obstacle;
}

async function seeWithoutStranded(typing: Typing): Promise<Sight> {
  const sight = await see(typing);
  const text = stranded.get(keyOf(typing));
  if (text === undefined || sight.draft === null) return sight;
  stranded.delete(keyOf(typing));
  if (sight.obstacle?.result === "gone" || squeezed(sight.draft) !== squeezed(text)) return sight;
  await takeBack(typing, text, sight);
  return seeUntil(typing, (draft) => draft === "");
}

async function type(typing: Typing): Promise<Outcome> {
  const { text } = typing;
  const rest = text.startsWith(TRIAL_KEY) ? [literally(text.slice(1))] : ["BSpace", literally(text)];
  const obstacle =
    obstacleIn(await seeWithoutStranded(typing), "") ??
    (await fill(typing, TRIAL_KEY, [literally(TRIAL_KEY)], 0)) ??
    (await fill(typing, text, rest, BEFORE_ENTER_MS));
  if (obstacle) return obstacle;
  if (!(await press(typing, "Enter"))) return PANE_IN_USE;
  stranded.delete(keyOf(typing));
  return { result: "sent" };
}

/** Types a line and Enter, only if the process has the pane's keyboard and its input box is empty. Never throws. */
export async function typeIntoPane(typing: Typing): Promise<Outcome> {
  if (!/^[ -~]+$/.test(typing.text) || !/^%\d+$/.test(typing.tmux.pane))
    return { result: "failed", detail: "Only one line of plain text can be typed into a tmux pane." };
  try {
    return await type(typing);
  } catch (error) {
    const { code, stderr = "" } = error as { code?: unknown; stderr?: string };
    if (NO_PANE.test(stderr)) return PANE_GONE;
    // What tmux said may hold a path, which stays on this machine.
    const detail =
      code === "ENOENT"
        ? "tmux is not on the collector's PATH."
        : "tmux did not answer, or refused the keys.";
    return { result: "failed", detail };
  }
}
