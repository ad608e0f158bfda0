import clsx from "clsx";
import type { ReactNode } from "react";
import { Highlighted } from "@/components/ui/highlighted";
import type { FileDiff } from "@/lib/transcripts/views";

const CHANGES = { edit: "", write: "written whole", delete: "deleted" };
const LOOKS: Record<string, string> = {
  "+": "bg-green-soft before:text-green",
  "-": "bg-red-soft before:text-red",
  "@": "bg-subtle text-muted",
};
/** Each line is highlighted by itself, which a file of thousands is not worth. */
const MAX_HIGHLIGHTED_LINES = 400;

export function DiffCounts({ diffs }: { diffs: readonly FileDiff[] }): ReactNode {
  const sum = (side: "added" | "removed"): number => diffs.reduce((total, diff) => total + diff[side], 0);
  return (
    <span className="flex shrink-0 gap-1.5 font-mono">
      {sum("added") > 0 && <span className="text-green">+{sum("added")}</span>}
      {sum("removed") > 0 && <span className="text-red">−{sum("removed")}</span>}
    </span>
  );
}

export function Diff({ diff, path, lines }: { diff: FileDiff; path: string; lines: string[] }): ReactNode {
  const language = lines.length > MAX_HIGHLIGHTED_LINES ? undefined : diff.path.split(/[./]/).at(-1);
  return (
    <figure className="overflow-clip rounded-md border text-xs">
      <figcaption className="flex gap-2 bg-subtle px-3 py-1.5">
        <span className="font-mono wrap-anywhere">{path}</span>
        <span className="mr-auto shrink-0 text-muted">{CHANGES[diff.change]}</span>
        <DiffCounts diffs={[diff]} />
      </figcaption>
      <div className="whitespace-pre-wrap border-t font-mono leading-5 wrap-anywhere [tab-size:2] empty:hidden">
        {lines.map((line, place) => {
          const sign = line.charAt(0);
          const Line = sign === "+" ? "ins" : sign === "-" ? "del" : "div";
          return (
            <Line
              // biome-ignore lint/suspicious/noArrayIndexKey: a line is known only by its place
              key={place}
              data-sign={sign === "@" ? "⋯" : sign}
              className={clsx(
                "relative block min-h-5 pr-3 pl-7 no-underline before:absolute before:left-3 before:content-[attr(data-sign)]",
                LOOKS[sign],
              )}
            >
              {sign === "@" ? (
                line.replaceAll("@@", "").trim()
              ) : (
                <Highlighted code={line.slice(1)} language={language} />
              )}
            </Line>
          );
        })}
      </div>
    </figure>
  );
}
