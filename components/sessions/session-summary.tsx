import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Code } from "@/components/ui/code";
import { Disclosure } from "@/components/ui/disclosure";
import { Markdown } from "@/components/ui/markdown";
import type { SummaryView } from "@/lib/summaries/views";

export function describeSource({ source, model }: SummaryView): string {
  return { record: "From the record", model: `Written by ${model ?? "a model"}`, neo: "From Neo" }[source];
}

export function SessionSummary({ summary }: { summary: SummaryView }): ReactNode {
  const { title, outcome, lane, files } = summary;
  const line = (
    <>
      <span className="font-medium">Summary</span>
      <span className="flex-1 truncate text-muted in-[[open]]:invisible">
        {outcome.replace(/\*\*|`/g, "")}
      </span>
      <Badge>{describeSource(summary)}</Badge>
    </>
  );
  return (
    <Disclosure summary={line} summaryClassName="text-xs">
      <section
        aria-label="Summary"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        tabIndex={0}
        className="grid max-h-[30dvh] grid-cols-1 gap-1.5 overflow-y-auto pt-1 pl-5.5"
      >
        <p className="font-medium wrap-anywhere">
          {title}
          {lane && <span className="font-normal text-muted"> · {lane}</span>}
        </p>
        <Markdown text={outcome} />
        <p className="flex flex-wrap gap-x-2 gap-y-1 wrap-anywhere empty:hidden">
          {files.map((file) => (
            <Code key={file}>{file}</Code>
          ))}
        </p>
      </section>
    </Disclosure>
  );
}
