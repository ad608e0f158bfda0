import { setTimeout as sleep } from "node:timers/promises";
import type { Env } from "@/lib/core/context";
import { type Pane, runTmux, standingIn } from "@/lib/hooks/client/pane";
import type { Outcome } from "@/lib/wake/protocol";

export interface Screen {
  /** The visible rows, without colours. */
  lines: string[];
  /** From 0. */
  cursor: { x: number; y: number };
}

/** What a harness makes of its own screen and records. */
export interface Sight {
  /** What its input box holds, placeholders aside. Null when keys would go elsewhere, as in a dialog or a menu. */
  draft: string | null;
  /** Any other reason not to type: a turn is running, or the process has gone on to another session. */
  obstacle?: Outcome;
}

export interface Typing {
  tmux: Pane;
  /** The process that reads the session's keys. */
  pid: number;
  /** One line of printable ASCII. */
  text: string;
  env: Env;
  /** Called before the text is typed, and again before Enter. */
  look(screen: Screen): Sight | Promise<Sight>;
}

/** Enter straight after the text would be taken for part of a paste. */
const BEFORE_ENTER_MS = 500;
/** A busy machine may be late in drawing the text. */
const DRAWN = { looks: 12, everyMs: 250 };
const FACTS = [
  "pane_pid",
  "pane_dead",
  "pane_in_mode",
  "pane_input_off",
  "pane_synchronized",
  "cursor_x",
  "cursor_y",
];
const DIVERTED = "#{||:#{pane_in_mode},#{||:#{pane_input_off},#{pane_synchronized}}}";
const NO_PANE = /can't find|no server running|No such file|Connection refused|server exited/;

const busy = (detail: string): Outcome => ({ result: "busy", detail });
const gone = (detail: string): Outcome => ({ result: "gone", detail });
const PANE_GONE = gone("Its tmux pane has closed.");
const PANE_IN_USE = busy("Its tmux pane is in copy mode, or takes no input.");
const AWAY = {
  ended: gone("Its process has ended."),
  elsewhere: gone("Its process is not in that tmux pane."),
  background: gone("Its tmux pane now runs something else."),
};

/** Where a line wraps, spaces come and go. */
const squeezed = (text: string): string => text.replace(/\s/g, "");

async function see({ tmux, pid, env, look }: Typing): Promise<Sight> {
  const format = FACTS.map((fact) => `#{${fact}}`).join(",");
  const target = ["-p", "-t", tmux.pane];
  const shown = await runTmux(tmux, env, [
    "display-message",
    ...target,
    format,
    ";",
    "capture-pane",
    ...target,
  ]);
  const [facts = "", ...lines] = shown.split("\n");
  const [panePid = 0, dead, inMode, inputOff, synchronized, x = 0, y = 0] = facts.split(",").map(Number);
  const barred = (obstacle: Outcome): Sight => ({ draft: null, obstacle });
  if (dead) return barred(PANE_GONE);
  const standing = await standingIn(panePid, pid);
  if (standing !== "foreground") return barred(AWAY[standing]);
  if (inMode || inputOff) return barred(PANE_IN_USE);
  if (synchronized)
    return barred(busy("Its tmux window has synchronize-panes on, so other panes would get the keys."));
  return look({ lines, cursor: { x, y } });
}

/** tmux tests the pane and presses in one step. `-F` makes the test a format, so no shell is run. */
async function press({ tmux, env }: Typing, ...keys: string[]): Promise<boolean> {
  const send = keys.map((key) => `send-keys -t ${tmux.pane} ${key}`).join(" ; ");
  const said = await runTmux(tmux, env, [
    "if-shell",
    "-F",
    "-t",
    tmux.pane,
    DIVERTED,
    "display-message -p no",
    send,
  ]);
  return said.trim() === "";
}

function obstacleIn({ draft, obstacle }: Sight, expected: string): Outcome | undefined {
  if (obstacle) return obstacle;
  if (draft === null) return busy("It is showing a dialog or a menu.");
  return squeezed(draft) === squeezed(expected)
    ? undefined
    : busy("A person has typed something that is not sent yet.");
}

/** The first sight that shows more than a part of the text. */
async function seeTyped(typing: Typing): Promise<Sight> {
  await sleep(BEFORE_ENTER_MS);
  const text = squeezed(typing.text);
  for (let looks = 1; ; looks++) {
    const sight = await see(typing);
    const drawn = squeezed(sight.draft ?? "");
    if (looks === DRAWN.looks || (sight.draft !== null && (drawn === text || !text.startsWith(drawn))))
      return sight;
    await sleep(DRAWN.everyMs);
  }
}

/** Deletes the text and nothing else. Where it cannot be seen whole, no key is safe to press. */
async function takeBack(typing: Typing, { draft }: Sight): Promise<void> {
  const { text } = typing;
  const at = squeezed(draft ?? "").indexOf(squeezed(text));
  if (draft === null || at < 0) return;
  const end = [...draft.matchAll(/\S/g)][at + squeezed(text).length - 1]?.index ?? 0;
  const after = [...new Intl.Segmenter().segment(draft.slice(end + 1))].length;
  const times = (count: number, key: string): string[] => (count > 0 ? [`-N ${count} ${key}`] : []);
  await press(typing, ...times(after, "Left"), ...times(text.length, "BSpace"), ...times(after, "Right"));
}

async function type(typing: Typing): Promise<Outcome> {
  const before = obstacleIn(await see(typing), "");
  if (before) return before;
  // In hexadecimal, which tmux can take neither for a key's name nor for its own syntax.
  const codes = [...Buffer.from(typing.text)].map((byte) => byte.toString(16));
  if (!(await press(typing, `-H ${codes.join(" ")}`))) return PANE_IN_USE;

  const sight = await seeTyped(typing);
  const since = obstacleIn(sight, typing.text);
  if (!since) return (await press(typing, "Enter")) ? { result: "sent" } : PANE_IN_USE;
  await takeBack(typing, sight);
  return since;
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
        : "tmux did not take the keys. Version 3.1 or later is needed.";
    return { result: "failed", detail };
  }
}
