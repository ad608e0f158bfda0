"use client";

import { Brain, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { withQuery } from "@/components/data/api";
import { usePagedApi } from "@/components/data/use-api";
import { useTypedField } from "@/components/data/use-typed-field";
import { useSeat } from "@/components/seat/seat-context";
import { Card } from "@/components/ui/card";
import { Input } from "@/components/ui/field";
import { Rows } from "@/components/ui/rows";
import { EmptyState } from "@/components/ui/states";
import type { MemoryView } from "@/lib/memory/views";
import { MemoryRow } from "./memory-row";

export function Memories(): ReactNode {
  const { id } = useSeat();
  const { typed, settled: q, type } = useTypedField("q");
  const list = usePagedApi<MemoryView>(withQuery(`/seats/${id}/memories`, { q }), "memories", {
    topics: ["memory"],
    seatId: id,
  });
  const empty = q ? (
    <EmptyState icon={SearchX} title="No memory has these words">
      Try fewer words, or a path or an identifier.
    </EmptyState>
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
      onChange={(event) => type(event.target.value)}
      className="sm:w-64"
    />
  );
  return (
    <Card flush title="Memories" actions={search}>
      <Rows list={list} empty={empty}>
        {(memory) => <MemoryRow memory={memory} />}
      </Rows>
    </Card>
  );
}
