"use client";

import type { ReactNode } from "react";
import { useApi } from "@/components/data/use-api";
import { seatPath } from "@/components/seat/looks";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { PageHeader } from "@/components/ui/page-header";
import { Parts } from "@/components/ui/parts";
import { Loaded } from "@/components/ui/states";
import { Ago } from "@/components/ui/time";
import type { MemoryView } from "@/lib/memory/views";

/** `id` is as it stands in the address. */
export function FoundMemory({ id }: { id: string }): ReactNode {
  const query = useApi<MemoryView>(`/memories/${id}`, { topics: ["memory"] });
  return (
    <div className="mx-auto max-w-4xl">
      <Loaded query={query}>
        {({ kind, author, at, prompt, thought, response, files, refs }) => (
          <>
            <PageHeader
              title={`${author}’s ${kind}`}
              summary={<Ago at={at} />}
              actions={<ButtonLink href={seatPath(author, "/memories")}>All its memories</ButtonLink>}
            />
            <Card flush className="pt-3 sm:[&_dl]:pl-4">
              <Parts
                parts={{
                  Prompt: prompt,
                  Thought: thought,
                  Reply: response,
                  "Files edited": files,
                  Refs: refs,
                }}
              />
            </Card>
          </>
        )}
      </Loaded>
    </div>
  );
}
