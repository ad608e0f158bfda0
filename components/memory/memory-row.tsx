import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Parts } from "@/components/ui/parts";
import { plural } from "@/lib/core/text";
import type { MemoryView } from "@/lib/memory/views";
import { Entry } from "./entry";

export function MemoryRow({ memory, withAuthor }: { memory: MemoryView; withAuthor?: boolean }): ReactNode {
  const { kind, open, prompt, thought, response, toolCalls, files, refs, at } = memory;
  // A turn's replies begin with "Let me look"; what came of it is in the last paragraph.
  const ending = response.trim().split("\n\n").at(-1);
  return (
    <Entry
      author={withAuthor ? memory.author : undefined}
      title={prompt || "Continued from before the record starts"}
      badges={
        <>
          {kind === "note" && <Badge tone="accent">Note</Badge>}
          {open && <Badge>Open turn</Badge>}
        </>
      }
      gist={ending || (open ? "No reply yet" : "No reply")}
      at={at}
      size={toolCalls > 0 ? plural(toolCalls, "tool call") : null}
    >
      <Parts
        parts={{ Prompt: prompt, Thought: thought, Reply: response, "Files edited": files, Refs: refs }}
      />
    </Entry>
  );
}
