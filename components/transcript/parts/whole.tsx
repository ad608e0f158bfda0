"use client";

import { type ReactNode, use, useState } from "react";
import { useApi } from "@/components/data/use-api";
import { Button } from "@/components/ui/button";
import type { TranscriptItem } from "@/lib/transcripts/views";
import { SoughtContext, useViewing } from "../viewing";

export const PREVIEW = { length: 2000, lines: 20 };

/** Shortens what is long, until all of it is asked for. */
interface Shorten {
  text(text: string): string;
  lines(lines: string[]): string[];
}

interface WholeProps<Item> {
  item: Item;
  children(item: Item, shorten: Shorten): ReactNode;
  isLong: boolean;
}

export function isLong(text: string): boolean {
  return text.length > PREVIEW.length || text.split("\n", PREVIEW.lines + 1).length > PREVIEW.lines;
}

const SHORT: Shorten = {
  text: (text) =>
    isLong(text) ? `${text.slice(0, PREVIEW.length).split("\n", PREVIEW.lines).join("\n")} …` : text,
  lines: (lines) => lines.slice(0, PREVIEW.lines),
};
const FULL: Shorten = { text: (text) => text, lines: (lines) => lines };

/** An item's beginning, and on request all of it, from the archive if the page had it clipped. */
export function Whole<Item extends TranscriptItem>({ item, isLong, children }: WholeProps<Item>): ReactNode {
  const { session } = useViewing();
  const sought = use(SoughtContext);
  const [asked, setAsked] = useState<boolean | null>(null);
  const all = asked ?? sought;
  const path = `/sessions/${session.id}/item?at=${item.index}`;
  const { data, error, isLoading } = useApi<Item>(
    path,
    { topics: [] },
    { enabled: all && item.clipped === true },
  );
  return (
    <>
      {all ? children(data ?? item, FULL) : children(item, SHORT)}
      {(isLong || item.clipped) && (
        <div className="flex items-center gap-2">
          <Button
            variant="ghost"
            size="sm"
            className="-ml-2 h-6!"
            busy={isLoading}
            onClick={() => setAsked(!all)}
          >
            {all ? "Show less" : "Show all"}
          </Button>
          {all && error && (
            <span role="alert" className="text-red text-xs">
              {error.message}
            </span>
          )}
        </div>
      )}
    </>
  );
}
