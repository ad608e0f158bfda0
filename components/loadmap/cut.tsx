import { Scissors } from "lucide-react";
import type { ReactNode } from "react";
import { plural } from "@/lib/core/text";
import type { Cut } from "@/lib/loadmap/model";
import { figure } from "./looks";

const WHEN: Record<Cut["when"], string> = {
  start: "Cut",
  listing: "Cut in the skill listing",
  compaction: "Cut after a compaction",
};
const TEXT = "whitespace-pre-wrap px-3 py-2 font-mono text-xs leading-5 wrap-anywhere";

/** The last line or two that are kept, beginning with a whole one where there is one. */
function lastLines(text: string): string {
  const lines = text.trimEnd().split("\n");
  return lines.length > 1 ? lines.slice(1).slice(-2).join("\n") : `…${lines[0]}`;
}

export function CutText({ cut, label }: { cut: Cut; label: string }): ReactNode {
  const { when, line, endLine, byte, lostBytes, before, lost, clipped, after } = cut;
  return (
    <figure className="min-w-0 overflow-clip rounded-md border">
      {before.trim() && <p className={`${TEXT} text-muted`}>{lastLines(before)}</p>}
      <p className="flex gap-1.5 border-orange border-t border-dashed bg-orange-soft px-3 pt-2 font-medium text-orange text-xs">
        <Scissors aria-hidden className="mt-px size-3.5 shrink-0" />
        {WHEN[when]} at line {figure(line)}, byte {figure(byte)}. Lost: {plural(lostBytes, "byte")}
        {endLine > line && `, to line ${figure(endLine)}`}.
      </p>
      {lost && (
        <section
          // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard has to reach it
          tabIndex={0}
          aria-label={`Lost from ${label}, line ${line}`}
          className={`${TEXT} max-h-56 overflow-y-auto bg-orange-soft -outline-offset-2`}
        >
          {lost.trimEnd()}
        </section>
      )}
      {clipped && (
        <p className="bg-orange-soft px-3 py-2 text-xs">
          {lost ? "The rest" : "The text"} is in the file, on the agent's machine.
        </p>
      )}
      {after.trim() && (
        <p className={`${TEXT} border-orange border-t border-dashed text-muted`}>
          {after.trim().split("\n", 2).join("\n")}…
        </p>
      )}
    </figure>
  );
}
