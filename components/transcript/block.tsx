import clsx from "clsx";
import { FoldVertical } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { formatClock, formatDay, formatMoment, formatTokens } from "@/components/ui/format";
import { Markdown } from "@/components/ui/markdown";
import { clip, plural } from "@/lib/core/text";
import type { Block as BlockData, ItemOf } from "./blocks";
import { Fold, StepLine, Work } from "./work";

const SPEAKERS: Record<ItemOf<"prompt">["origin"], string> = {
  human: "Person",
  wake: "Notification",
  task: "Task given to the agent",
};
const TRIGGERS: Record<ItemOf<"compaction">["trigger"], string> = {
  auto: "Compacted automatically",
  manual: "Compacted on request",
  unknown: "Compacted",
};
const PROMPT_PREVIEW = { length: 1200, lines: 14 };

function Prompt({ item }: { item: ItemOf<"prompt"> }): ReactNode {
  const [whole, setWhole] = useState(false);
  const preview = clip(item.text, PROMPT_PREVIEW.length).split("\n", PROMPT_PREVIEW.lines).join("\n");
  return (
    <div
      className={clsx(
        "mt-3 rounded-lg px-3.5 py-2.5",
        item.origin === "human" ? "bg-accent-soft" : "bg-subtle",
      )}
    >
      <p className="mb-1 flex items-center gap-2 text-xs">
        <span className="font-semibold">{SPEAKERS[item.origin]}</span>
        {item.images > 0 && <Badge>{plural(item.images, "image")}</Badge>}
        {item.at && (
          <time dateTime={item.at} title={formatMoment(item.at)} className="ml-auto text-muted">
            {formatDay(item.at)}, {formatClock(item.at)}
          </time>
        )}
      </p>
      <p className="whitespace-pre-wrap text-base wrap-anywhere [unicode-bidi:plaintext]">
        {whole ? item.text : preview}
      </p>
      {preview !== item.text && (
        <Button variant="ghost" size="sm" className="mt-1 -ml-2" onClick={() => setWhole(!whole)}>
          {whole ? "Show less" : "Show all"}
        </Button>
      )}
    </div>
  );
}

function Compaction({ item }: { item: ItemOf<"compaction"> }): ReactNode {
  const rule = <span aria-hidden className="flex-1 border-orange/50 border-t border-dashed" />;
  return (
    <p className="my-3 flex items-center gap-2">
      {rule}
      <Badge tone="orange" icon={FoldVertical}>
        {TRIGGERS[item.trigger]}
        {item.tokensBefore !== null && ` at ${formatTokens(item.tokensBefore)} tokens`}
      </Badge>
      {rule}
    </p>
  );
}

export function Block({ block }: { block: BlockData }): ReactNode {
  switch (block.kind) {
    case "prompt":
      return <Prompt item={block} />;
    case "reply":
      return (
        <div className="px-1 text-base">
          <Markdown text={block.text} />
        </div>
      );
    case "work":
      return <Work steps={block.steps} />;
    case "compaction":
      return <Compaction item={block} />;
    case "summary":
      return (
        <Fold name="Summary" preview="What the harness kept of everything before">
          {block.text === null ? (
            <p className="text-muted">The harness stored it encrypted.</p>
          ) : (
            <Markdown text={block.text} />
          )}
        </Fold>
      );
    case "notice":
      return <StepLine step={block} />;
  }
}
