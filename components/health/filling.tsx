"use client";

import Link from "next/link";
import type { ReactNode } from "react";
import { useMe } from "@/components/data/me";
import { seatPath } from "@/components/seat/looks";
import { Card } from "@/components/ui/card";
import { formatTokens } from "@/components/ui/format";
import { percent } from "@/lib/core/text";
import type { Filler } from "@/lib/health/model";
import type { SessionHealth } from "@/lib/sessions/views";

const FILES_SHOWN = 5;

type Entry = Pick<Filler, "label" | "tokens"> & { uses?: number; href: string };

interface ColumnProps {
  title: string;
  total?: string;
  entries: readonly Entry[];
  /** The size of a full bar, which the columns share. */
  scale: number;
  /** Said when there are no entries. */
  children: ReactNode;
}

function Column({ title, total, entries, scale, children }: ColumnProps): ReactNode {
  return (
    <div className="min-w-0 bg-surface p-4">
      <div className="mb-2 flex items-baseline justify-between gap-3">
        <h3 className="font-medium">{title}</h3>
        <span className="text-muted text-xs">{total}</span>
      </div>
      {entries.length === 0 ? (
        <p className="text-muted">{children}</p>
      ) : (
        <ol aria-label={title} className="grid grid-cols-1 gap-1">
          {entries.map(({ label, tokens, uses = 1, href }) => (
            <li key={`${href} ${label}`}>
              <Link
                href={href}
                prefetch={false}
                title={label}
                className="group relative flex h-7 items-center gap-2 rounded px-2 text-xs"
              >
                <span
                  className="absolute inset-y-0 left-0 min-w-0.5 rounded bg-accent-soft"
                  style={{ width: percent(tokens / scale) }}
                />
                <span className="relative min-w-0 flex-1 truncate font-mono group-hover:underline">
                  {label}
                </span>
                {uses > 1 && <span className="relative text-muted">{uses} times</span>}
                <span className="relative font-medium tabular-nums">{formatTokens(tokens)}</span>
              </Link>
            </li>
          ))}
        </ol>
      )}
    </div>
  );
}

export function Filling({ health, sessionId }: { health: SessionHealth; sessionId: string }): ReactNode {
  const { mayRead } = useMe();
  const { filling, fixedCost, history, seat } = health;
  if (!filling) return null;
  const linked = (fillers: Filler[]): Entry[] =>
    fillers.map((filler) => ({ ...filler, href: `/archive/${sessionId}?at=${filler.item}` }));
  const fixed = (fixedCost?.files ?? [])
    .slice(0, FILES_SHOWN)
    .map(({ path, tokens }) => ({ label: path, tokens, href: seatPath(seat, "/loadmap") }));
  const scale = Math.max(1, ...[...filling.results, ...filling.files, ...fixed].map(({ tokens }) => tokens));
  const orWithheld = (text: string): string => (mayRead ? text : "Their names need the reader role.");
  const since = history.some((point) => point.compaction) ? "the last compaction" : "the start";
  return (
    <Card flush title="What fills the context" description={`Tokens since ${since}, estimated from lengths.`}>
      <div className="grid grid-cols-1 gap-px bg-line lg:grid-cols-3">
        <Column
          title="Largest tool results"
          total={filling.resultTokens > 0 ? `${formatTokens(filling.resultTokens)} in all` : undefined}
          entries={linked(filling.results)}
          scale={scale}
        >
          {orWithheld("No tool result has been recorded.")}
        </Column>
        <Column title="Largest files" entries={linked(filling.files)} scale={scale}>
          {orWithheld("No file was seen to be read or written.")}
        </Column>
        <Column
          title="Fixed cost"
          total={fixedCost ? `${formatTokens(fixedCost.tokens)} in every context` : "Unknown"}
          entries={fixed}
          scale={scale}
        >
          {fixedCost
            ? orWithheld("No instruction file loads at its start.")
            : "Its machine has not reported its instruction files."}
        </Column>
      </div>
    </Card>
  );
}
