"use client";

import clsx from "clsx";
import { memo, type ReactNode } from "react";
import type { TranscriptItem } from "@/lib/transcripts/views";
import type { Row } from "../rows";
import { usualHeight } from "../use-view";
import { SoughtContext, useViewing } from "../viewing";
import { Compaction, Note } from "./notes";
import { Prompt, Reply } from "./speech";
import { Run, Tool } from "./tools";

interface RowProps {
  row: Row;
  item: TranscriptItem | undefined;
  result: TranscriptItem | undefined;
}

function Content({ row, item, result }: RowProps): ReactNode {
  if (row.kind === "run") return <Run row={row} />;
  switch (item?.kind) {
    case undefined:
      return (
        <div aria-busy className="px-2 py-2" style={{ height: usualHeight(row) }}>
          <div className="h-full w-3/5 rounded bg-subtle" />
        </div>
      );
    case "prompt":
      return <Prompt item={item} />;
    case "tool-call":
      return <Tool row={row} call={item} result={result?.kind === "tool-result" ? result : undefined} />;
    case "tool-result":
      return <Tool row={row} result={item} />;
    case "compaction":
      return <Compaction item={item} />;
    default:
      return item?.kind === "reply" && item.channel === "text" ? (
        <Reply item={item} />
      ) : (
        item && <Note row={row} item={item} />
      );
  }
}

export const RowView = memo(function RowView(props: RowProps): ReactNode {
  const { row } = props;
  const { target, terms } = useViewing();
  return (
    <SoughtContext value={row.index === target && terms.length > 0}>
      <div className={clsx("flow-root", row.sidechain && "ml-3 border-accent/40 border-l-2 pl-2")}>
        <div className={clsx("flow-root", row.kind === "item" && row.run && "ml-3.5 border-l pl-1.5")}>
          <Content {...props} />
        </div>
      </div>
    </SoughtContext>
  );
});
