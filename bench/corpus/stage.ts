import type { Dice } from "../recovery/dice";
import type { Language } from "./language";

/** What a session's records are made from. */
export interface Stage {
  dice: Dice;
  say: Language;
  sessionId: string;
  cwd: string;
  branch: string;
  /** Moves the session's clock on, and reads it. */
  time(): string;
}
