"use client";

import { ImageOff } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { PictureState } from "@/lib/transcripts/views";
import type { ItemOf } from "../data/use-items";
import { useViewing } from "../viewing";

const FAULTS = {
  damaged: "This image is damaged, or of a type that is not shown",
  absent: "This image is not in the transcript",
};

function Picture({ path, state }: { path: string; state: PictureState }): ReactNode {
  const [broken, setBroken] = useState(false);
  const shown = broken ? "damaged" : state;
  if (shown !== "ok") {
    return (
      <p className="flex items-center gap-2 rounded-md border border-line-strong border-dashed px-2.5 py-1.5 text-muted text-xs">
        <ImageOff aria-hidden className="size-3.5 shrink-0" />
        {FAULTS[shown]}
      </p>
    );
  }
  return (
    <a href={path} target="_blank" rel="noreferrer" className="max-w-full rounded-md">
      {/* biome-ignore lint/performance/noImgElement: Next's optimiser would fetch it without the reader's cookie */}
      <img
        src={path}
        alt="From the transcript. Opens at full size."
        onError={() => setBroken(true)}
        className="max-h-64 min-h-6 min-w-6 rounded-md border bg-surface object-contain"
      />
    </a>
  );
}

export function Pictures({ item }: { item: ItemOf<"prompt" | "tool-result"> }): ReactNode {
  const { session } = useViewing();
  if (!item.pictures) return null;
  return (
    <div className="flex flex-wrap items-start gap-2">
      {item.pictures.map((state, n) => {
        const path = `/api/v1/sessions/${session.id}/picture?at=${item.index}&n=${n}`;
        return <Picture key={path} path={path} state={state} />;
      })}
    </div>
  );
}
