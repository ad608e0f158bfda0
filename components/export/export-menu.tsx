"use client";

import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Menu, usePopup } from "@/components/ui/popup";

const FORMATS = [
  { format: "markdown", label: "Markdown", hint: "To read or share. Nothing is cut." },
  { format: "jsonl", label: "JSONL", hint: "The original records, redacted." },
];

export function ExportMenu({ sessionId }: { sessionId: string }): ReactNode {
  const { trigger, opened } = usePopup("menu");
  return (
    <>
      <Button {...trigger} size="sm" icon={Download}>
        Export
      </Button>
      {opened && (
        <Menu {...opened} label="Export" className="w-60">
          {(Parts) =>
            FORMATS.map(({ format, label, hint }) => (
              <Parts.Item key={format} asChild>
                <a
                  download
                  href={`/api/v1/sessions/${sessionId}/export?format=${format}`}
                  className="block rounded px-2 py-1.5 outline-none data-highlighted:bg-subtle"
                >
                  <span className="block font-medium">{label}</span>
                  <span className="text-muted text-xs">{hint}</span>
                </a>
              </Parts.Item>
            ))
          }
        </Menu>
      )}
    </>
  );
}
