"use client";

import { CircleCheck, CircleDashed, Hourglass, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { StateBadge, type StateLook } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { Loaded } from "@/components/ui/states";
import { plural } from "@/lib/core/text";
import type { ModelsView } from "@/lib/models/views";
import { EndpointForm } from "./endpoint-form";
import { useModels } from "./use-models";

const PROGRESS_REFRESH_MS = 3000;

function Embeddings({ embeddings, retrievalMode, fallbackReason }: ModelsView): ReactNode {
  const { source, fault, rebuilding, embedded, memories, dimensions } = embeddings;
  let look: StateLook = { label: "Words and meaning", tone: "green", icon: CircleCheck };
  if (retrievalMode === "lexical") look = { label: "Words until embedded", tone: "accent", icon: Hourglass };
  if (fault) look = { label: "Fallen back to words", tone: "yellow", icon: TriangleAlert };
  if (source === "none") look = { label: "Words only", tone: "neutral", icon: CircleDashed };
  return (
    <Card
      title="Embeddings"
      description="Finds memories by meaning too, and measures drift by cosine."
      actions={<StateBadge look={look} />}
    >
      <div className="grid gap-4">
        {(fault || rebuilding) && <Notice kind={fault ? "warning" : "info"}>{fallbackReason}</Notice>}
        {source === "none" ? (
          <p>
            Once it is saved, the endpoint is sent the redacted text of{" "}
            {memories > 1
              ? `all ${plural(memories, "memory", "memories")} so far and of each new one`
              : "every memory"}
            , queries, and each live session's task and recent steps.
          </p>
        ) : (
          <div className="grid gap-1.5">
            <p className="flex flex-wrap justify-between gap-x-4 tabular-nums">
              <span>
                {embedded.toLocaleString("en-US")} of {plural(memories, "memory", "memories")} embedded
              </span>
              {dimensions && <span className="text-muted">{plural(dimensions, "dimension")}</span>}
            </p>
            <div
              role="progressbar"
              aria-label="Memories embedded"
              aria-valuenow={embedded}
              aria-valuemax={memories}
              className="h-1.5 overflow-hidden rounded-full bg-line"
            >
              <div
                className="h-full bg-accent transition-[width]"
                style={{ width: `${(100 * embedded) / (memories || 1)}%` }}
              />
            </div>
          </div>
        )}
        <EndpointForm kind="embeddings" endpoint={embeddings} />
      </div>
    </Card>
  );
}

function Summaries({ chat }: ModelsView): ReactNode {
  const { source, fault, written, waiting, summaries } = chat;
  let look: StateLook = { label: "By the model", tone: "accent", icon: CircleCheck };
  if (fault) look = { label: "Fallen back to the record", tone: "yellow", icon: TriangleAlert };
  if (source === "none") look = { label: "From the record", tone: "neutral", icon: CircleDashed };
  return (
    <Card
      title="Summaries"
      description="A chat model can write each finished session's title and outcome."
      actions={<StateBadge look={look} />}
    >
      <div className="grid gap-4">
        {fault && <Notice kind="warning">{fault.message}</Notice>}
        {source !== "none" && (
          <p className="tabular-nums">
            {written.toLocaleString("en-US")} of {plural(summaries, "summary", "summaries")} written by a
            model
            {waiting > 0 && `, ${waiting.toLocaleString("en-US")} waiting`}
          </p>
        )}
        <p className={source === "none" ? undefined : "text-muted"}>
          Only sessions that were active in the last 24 hours are sent, at up to 8,000 redacted characters
          each and 200 requests a day. Older ones keep the summary drawn from the record.
        </p>
        <EndpointForm kind="chat" endpoint={chat} />
      </div>
    </Card>
  );
}

export function Models(): ReactNode {
  return (
    <Loaded query={useModels(PROGRESS_REFRESH_MS)}>
      {(models) => (
        <>
          <Embeddings {...models} />
          <Summaries {...models} />
        </>
      )}
    </Loaded>
  );
}
