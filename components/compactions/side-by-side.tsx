import { FileX, LifeBuoy, Lock } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Markdown } from "@/components/ui/markdown";
import { EmptyState } from "@/components/ui/states";
import type { CompactionView } from "@/lib/compactions/views";
import { plural } from "@/lib/core/text";

function Pane({
  title,
  description,
  children,
}: {
  title: string;
  description: string;
  children: ReactNode;
}): ReactNode {
  return (
    <Card flush title={title} description={description}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard has to be able to scroll it */}
      <div tabIndex={0} className="max-h-[70vh] overflow-y-auto p-4 -outline-offset-2">
        {children}
      </div>
    </Card>
  );
}

function Before({ before, transcript }: { before: CompactionView["before"]; transcript: string }): ReactNode {
  return (
    <div className="grid grid-cols-1 gap-3">
      <Link href={`${transcript}?at=${before.firstIndex}`} className="link w-fit">
        {before.leftOut > 0
          ? `Read it all, with ${plural(before.leftOut, "earlier message")}`
          : "Read it with its tool calls"}
      </Link>
      {before.passages.map(({ index, speaker, text }) => (
        <div key={index} className={speaker === "user" ? "rounded-md bg-subtle px-3 py-2" : undefined}>
          <p className="font-medium text-muted text-xs">{speaker === "user" ? "Prompt" : "Reply"}</p>
          <Markdown text={text} />
        </div>
      ))}
    </div>
  );
}

const sizeOf = (text: string | null | undefined, otherwise: string): string =>
  text ? plural(text.length, "character") : otherwise;

export function SideBySide({
  compaction,
  transcript,
  seat,
}: {
  compaction: CompactionView;
  transcript: string;
  seat: string;
}): ReactNode {
  const { before, summary, brief } = compaction;
  const unconfirmed = brief && !brief.inTranscript ? " · sent, but not seen in the transcript" : "";
  return (
    <div className="grid gap-3 lg:grid-cols-3">
      <Pane
        title="What came before"
        description={`${plural(before.prompts, "prompt")} · ${plural(before.toolCalls, "tool call")}`}
      >
        <Before before={before} transcript={transcript} />
      </Pane>
      <Pane title="The harness's summary" description={sizeOf(summary.text, "Cannot be read")}>
        {summary.text ? (
          <Markdown text={summary.text} />
        ) : summary.state === "encrypted" ? (
          <EmptyState icon={Lock} title="Encrypted">
            Only the model's provider can read it.
          </EmptyState>
        ) : (
          <EmptyState icon={FileX} title="Absent">
            The harness wrote none to the transcript.
          </EmptyState>
        )}
      </Pane>
      <Pane title="Watchbill's brief" description={sizeOf(brief?.text, "None") + unconfirmed}>
        {brief ? (
          <pre className="whitespace-pre-wrap font-mono text-xs leading-5 wrap-anywhere">{brief.text}</pre>
        ) : (
          <EmptyState icon={LifeBuoy} title="No brief was injected">
            In a connected harness, one follows each compaction while the hooks of{" "}
            <Link href={`/seats/${encodeURIComponent(seat)}`} className="link">
              {seat}
            </Link>{" "}
            are connected.
          </EmptyState>
        )}
      </Pane>
    </div>
  );
}
