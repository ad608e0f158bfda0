"use client";

import { createContext, use } from "react";
import type { SessionDetail } from "@/lib/sessions/views";
import type { Outline } from "@/lib/transcripts/outline/model";
import type { Row } from "./rows";

/** What every row of a transcript may need. */
export interface Viewing {
  session: SessionDetail;
  outline: Outline;
  terms: readonly string[];
  /** The item that was last jumped or linked to. */
  target: number | null;
  open: ReadonlySet<string>;
  toggle(row: Row): void;
  mark(index: number): void;
}

export const ViewingContext = createContext<Viewing | null>(null);

export function useViewing(): Viewing {
  const viewing = use(ViewingContext);
  if (!viewing) throw new Error("A transcript's row is drawn outside its transcript.");
  return viewing;
}

/** True inside the row that a find has led to, which hides none of its text. */
export const SoughtContext = createContext(false);
