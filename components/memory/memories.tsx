"use client";

import { Brain, SearchX } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { withQuery } from "@/components/data/api";
import { usePagedApi } from "@/components/data/use-api";
import { useSeat } from "@/components/seat/seat-context";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Disclosure } from "@/components/ui/disclosure";
import { Input } from "@/components/ui/field";
import { Parts } from "@/components/ui/parts";
import { Rows } from "@/components/ui/rows";
import { EmptyState } from "@/components/ui/states";
import { Ago } from "@/components/ui/time";
import { clip, plural } from "@/lib/core/text";
import type { MemoryView } from "@/lib/memory/views";

const TYPING_PAUSE_MS = 250;

/** A turn's replies begin with "Let me look"; what came of it is in the last paragraph. */
function endingOf(response: string): string {
  return clip(response.trim().split("\n\n").at(-1) ?? "", 300).replace(/\*\*|`/g, "");
}

function Memory({ memory }: { memory: MemoryView }): ReactNode {
  const { kind, open, prompt, thought, response, toolCalls, files, refs, at } = memory;
  const headline = (
    <span className="grid min-w-0 flex-1 grid-cols-[minmax(0,1fr)_auto] gap-x-4">
      <span className="flex min-w-0 items-center gap-2">
        <span className="truncate font-medium">
          {clip(prompt, 300) || "Continued from before the record starts"}
        </span>
        {kind === "note" && <Badge tone="accent">Note</Badge>}
        {open && <Badge>Open turn</Badge>}
      </span>
      <span className="text-right text-muted text-xs leading-5">
        <Ago at={at} />
      </span>
      <span className="truncate text-muted text-xs">
        {endingOf(response) || (open ? "No reply yet" : "No reply")}
      </span>
      <span className="text-right text-muted text-xs">{toolCalls > 0 && plural(toolCalls, "tool call")}</span>
    </span>
  );
  return (
    <Disclosure summary={headline} summaryClassName="px-4 py-2.5 hover:bg-subtle">
      <Parts
        parts={{ Prompt: prompt, Thought: thought, Reply: response, "Files edited": files, Refs: refs }}
      />
    </Disclosure>
  );
}

export function Memories(): ReactNode {
  const { id } = useSeat();
  const [typed, setTyped] = useState("");
  const [q, setQ] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => setQ(typed.trim()), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  const list = usePagedApi<MemoryView>(withQuery(`/seats/${id}/memories`, { q }), "memories", {
    topics: ["memory"],
    seatId: id,
  });
  const empty = q ? (
    <EmptyState icon={SearchX} title="No memory has these words" />
  ) : (
    <EmptyState icon={Brain} title="No memories yet">
      Each turn of its transcripts becomes one, and so does each note it adds over MCP.
    </EmptyState>
  );
  const search = (
    <Input
      type="search"
      aria-label="Search memories"
      placeholder="Search memories"
      maxLength={500}
      value={typed}
      onChange={(event) => setTyped(event.target.value)}
      className="sm:w-64"
    />
  );
  return (
    <Card flush title="Memories" actions={search}>
      <Rows list={list} empty={empty}>
        {(memory) => <Memory memory={memory} />}
      </Rows>
    </Card>
  );
}
