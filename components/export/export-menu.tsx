"use client";

import { Download } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";

const FORMATS = [
  { format: "markdown", label: "Markdown", hint: "To read or share. Nothing is cut." },
  { format: "jsonl", label: "JSONL", hint: "The original records, redacted." },
];

export function ExportMenu({ sessionId }: { sessionId: string }): ReactNode {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>
        <Button size="sm" icon={Download}>
          Export
        </Button>
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align="end"
          sideOffset={6}
          collisionPadding={12}
          className="z-50 w-60 rounded-lg border bg-surface p-1 shadow-lg"
        >
          {FORMATS.map(({ format, label, hint }) => (
            <DropdownMenu.Item key={format} asChild>
              <a
                download
                href={`/api/v1/sessions/${sessionId}/export?format=${format}`}
                className="block rounded px-2 py-1.5 outline-none data-highlighted:bg-subtle"
              >
                <span className="block font-medium">{label}</span>
                <span className="text-muted text-xs">{hint}</span>
              </a>
            </DropdownMenu.Item>
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
