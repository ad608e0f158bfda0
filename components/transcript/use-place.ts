"use client";

import { useSearchParams } from "next/navigation";
import { useState } from "react";
import { setInAddress } from "@/components/data/address";
import type { Outline } from "@/lib/transcripts/outline/model";
import { MAX_FIND_LENGTH } from "@/lib/transcripts/terms";
import { type Row, shownAt } from "./rows";

interface Place {
  target: number | null;
  q: string;
  open: ReadonlySet<string>;
  setQ(q: string): void;
  toggle(row: Row): void;
  /** Makes this item the one that the page's address names. */
  mark(index: number | null): void;
  unfold(index: number): void;
}

/** Where the reader is and what they have unfolded. It starts from the page's address, and keeps that current. */
export function usePlace(outline: Outline): Place {
  const address = useSearchParams();
  const [target, setTarget] = useState(() => {
    const at = address.get("at") ?? "";
    return /^\d+$/.test(at) ? shownAt(outline, Math.min(Number(at), outline.marks.length - 1)) : null;
  });
  const [q, setQ] = useState(() => (address.get("q") ?? "").slice(0, MAX_FIND_LENGTH).trim());
  const [open, setOpen] = useState<ReadonlySet<string>>(new Set(target === null ? [] : [String(target)]));

  function toggle(row: Row): void {
    const next = new Set(open);
    if (row.kind === "run" && row.open) for (const { key } of [row, ...row.steps]) next.delete(key);
    else if (!next.delete(row.key)) next.add(row.key);
    if (row.kind === "item" && row.run) next.add(row.run);
    setOpen(next);
  }

  return {
    target,
    q,
    open,
    toggle,
    setQ(text) {
      setQ(text);
      setInAddress({ q: text });
    },
    mark(index) {
      setTarget(index);
      setInAddress({ at: String(index ?? "") });
    },
    unfold: (index) => setOpen((held) => new Set(held).add(String(index))),
  };
}
