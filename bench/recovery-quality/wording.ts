import type { Dice } from "../recovery/dice";
import { MATES, UNRELATED, type Worded } from "./history";

const AREAS = ["auth", "cache", "config", "events", "i18n", "metrics", "router", "session", "theme", "users"];
const ROLES = ["Adapter", "Builder", "Client", "Loader", "Mapper", "Parser", "Store", "View"];

function unrelated(dice: Dice, slot: string): string | number {
  if (slot === "xfile") return `src/${dice.pick(AREAS)}/${dice.pick(ROLES).toLowerCase()}.ts`;
  if (slot === "xsymbol") return dice.pick(AREAS) + dice.pick(ROLES);
  if (slot === "xn") return dice.between(UNRELATED.from, UNRELATED.to);
  if (slot === "k") return dice.between(3, 90);
  if (slot === "mate") return dice.pick(MATES);
  throw new Error(`A phrasing has the unknown slot {${slot}}.`);
}

export function fill(dice: Dice, template: string, slots: Record<string, string | number>): Worded {
  const filled = template.replace(/\{(\w+)\}/g, (_, slot: string) =>
    String(slots[slot] ?? unrelated(dice, slot)),
  );
  const [first = "", second = "", third = ""] = filled.split(" | ");
  const text = (part: string): string => part.replace(/[«»]/g, "");
  const spans = (part: string): string[] => (part.match(/«[^»]*»/g) ?? []).map(text);
  return {
    parts: [text(first), text(second), text(third)],
    spans: [spans(first), spans(second), spans(third)],
  };
}
