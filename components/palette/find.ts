import { hasWords } from "@/lib/core/words";
import { type Command, GROUPS } from "./commands";

const MOST_SEATS_UNASKED = 5;
const MOST_IN_A_GROUP = 12;

/** Lower is better: the very name, then its beginning, then any part of it, then its other words. */
function distance({ label }: Command, typed: string): number {
  const [name, sought] = [label.toLowerCase(), typed.toLowerCase()];
  if (name === sought) return 0;
  if (name.startsWith(sought)) return 1;
  return hasWords(label, typed) ? 2 : 3;
}

export interface Found {
  group: Command["group"];
  commands: Command[];
}

/** By group, with the best match first. Among equals the roster's order holds, so the most urgent seat leads. */
export function findCommands(commands: readonly Command[], typed: string): Found[] {
  const matches = commands
    .filter(({ label, detail, also, onlyWhenSought }) =>
      typed ? hasWords([label, detail, also].join(" "), typed) : !onlyWhenSought,
    )
    .map((command) => ({ command, distance: typed ? distance(command, typed) : 0 }))
    .sort(
      (a, b) => a.distance - b.distance || GROUPS.indexOf(a.command.group) - GROUPS.indexOf(b.command.group),
    )
    .map(({ command }) => command);
  return [...new Set(matches.map(({ group }) => group))].map((group) => {
    const most = typed ? MOST_IN_A_GROUP : group === "Seats" ? MOST_SEATS_UNASKED : undefined;
    return { group, commands: matches.filter((command) => command.group === group).slice(0, most) };
  });
}
