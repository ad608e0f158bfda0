import type { Env } from "@/lib/core/context";
import { type Pane, runTmux, standingIn } from "@/lib/hooks/client/pane";
import type { Outcome } from "@/lib/wake/protocol";
import { readScreen, type Screen } from "./screen";

export interface Target {
  tmux: Pane;
  /** The process that reads the session's keys. */
  pid: number;
  env: Env;
}

export const busy = (detail: string): Outcome => ({ result: "busy", detail });
const gone = (detail: string): Outcome => ({ result: "gone", detail });

export const PANE_GONE = gone("Its tmux pane has closed.");
export const PANE_IN_USE = busy("Its tmux pane is in copy mode, or takes no input.");
const SYNCHRONIZED = busy("Its tmux window has synchronize-panes on, so other panes would get the keys.");
const AWAY = {
  ended: gone("Its process has ended."),
  elsewhere: gone("Its process is not in that tmux pane."),
  background: gone("Its tmux pane now runs something else."),
};

const FACTS =
  "#{pane_pid},#{pane_dead},#{pane_in_mode},#{pane_input_off},#{pane_synchronized},#{cursor_x},#{cursor_y}";
const DIVERTED = "#{||:#{pane_in_mode},#{||:#{pane_input_off},#{pane_synchronized}}}";

/** The screen, or why a key would not reach the process and it alone. */
export async function viewPane({ tmux, pid, env }: Target): Promise<Screen | Outcome> {
  const target = ["-p", "-t", tmux.pane];
  const shown = await runTmux(tmux, env, [
    "display-message",
    ...target,
    FACTS,
    ";",
    "capture-pane",
    "-e",
    ...target,
  ]);
  const cut = shown.indexOf("\n");
  const [panePid = 0, dead, inMode, inputOff, synchronized, x = 0, y = 0] = shown
    .slice(0, cut)
    .split(",")
    .map(Number);
  if (dead) return PANE_GONE;
  const standing = await standingIn(panePid, pid);
  if (standing !== "foreground") return AWAY[standing];
  if (inMode || inputOff) return PANE_IN_USE;
  return synchronized ? SYNCHRONIZED : readScreen(shown.slice(cut + 1), { x, y });
}

/** In hexadecimal, which tmux can take neither for a key's name nor for its own syntax. */
export function literally(text: string): string {
  return `-H ${[...Buffer.from(text)].map((byte) => byte.toString(16)).join(" ")}`;
}

export function repeated(count: number, key: string): string[] {
  return count > 0 ? [`-N ${count} ${key}`] : [];
}

/** tmux tests the pane and presses in one step. `-F` makes the test a format, so no shell is run. */
export async function press({ tmux, env }: Target, ...keys: string[]): Promise<boolean> {
  const send = keys.map((key) => `send-keys -t ${tmux.pane} ${key}`).join(" ; ");
  const args = ["if-shell", "-F", "-t", tmux.pane, DIVERTED, "display-message -p diverted", send];
  return (await runTmux(tmux, env, args)).trim() === "";
}
