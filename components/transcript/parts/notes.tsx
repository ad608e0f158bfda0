"use client";

import clsx from "clsx";
import { FoldVertical } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { CodeBlock } from "@/components/ui/code";
import { capitalise, formatTokens } from "@/components/ui/format";
import { Markdown } from "@/components/ui/markdown";
import { clip } from "@/lib/core/text";
import type { ItemOf } from "../data/use-items";
import type { ItemRow } from "../rows";
import { useViewing } from "../viewing";
import { Fold, MessageLink, TARGETED } from "./fold";
import { isLong, Whole } from "./whole";

const TRIGGERS: Record<ItemOf<"compaction">["trigger"], string> = {
  auto: "Compacted automatically",
  manual: "Compacted on request",
  unknown: "Compacted",
};
const PREVIEW_LENGTH = 240;

export function Compaction({ item }: { item: ItemOf<"compaction"> }): ReactNode {
  const { session } = useViewing();
  return (
    <div className={clsx("mt-3 mb-1.5 flex items-center rounded-lg bg-orange-soft py-2 pl-3", TARGETED)}>
      <p className="flex flex-1 flex-wrap items-center justify-between gap-x-4">
        <span className="flex items-center gap-2 font-medium text-orange">
          <FoldVertical aria-hidden className="size-3.5 shrink-0" />
          {TRIGGERS[item.trigger]}
          {item.tokensBefore !== null && ` at ${formatTokens(item.tokensBefore)} tokens`}
        </span>
        <Link href={`/archive/${session.id}/compactions/${item.index}`} prefetch={false} className="link">
          See what it dropped
        </Link>
      </p>
      <MessageLink index={item.index} />
    </div>
  );
}

/** A thought, a harness's summary or a notice: one line until it is opened. */
export function Note({
  row,
  item,
}: {
  row: ItemRow;
  item: ItemOf<"reply" | "summary" | "notice">;
}): ReactNode {
  const preview = clip(item.text ?? "", PREVIEW_LENGTH);
  if (item.kind === "notice") {
    return (
      <Fold
        row={row}
        name={capitalise(item.topic)}
        preview={preview}
        facts={item.topic === "error" && <Badge tone="red">Failed</Badge>}
      >
        <Whole item={item} isLong={isLong(item.text)}>
          {({ text }, shorten) => <CodeBlock text={shorten.text(text)} />}
        </Whole>
      </Fold>
    );
  }
  const line =
    item.kind === "reply"
      ? { name: "Thinking", preview: preview.replaceAll("**", "") }
      : {
          name: "Summary",
          preview: item.text === null ? "Encrypted" : "What the harness kept of everything before",
        };
  return (
    <Fold row={row} {...line}>
      <div className={clsx(item.kind === "reply" && "text-muted")}>
        <Whole item={item} isLong={false}>
          {({ text }) => <Markdown text={text ?? "The harness stored it encrypted."} />}
        </Whole>
      </div>
    </Fold>
  );
}
