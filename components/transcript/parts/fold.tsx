"use client";

import clsx from "clsx";
import { Check, ChevronRight, Link2 } from "lucide-react";
import { type MouseEvent, type ReactNode, useState } from "react";
import type { Row } from "../rows";
import { useViewing } from "../viewing";

/** On the box of a row that was jumped or linked to. */
export const TARGETED = "ring-accent/60 group-aria-[current]/row:ring-1";
const COPIED_MS = 1500;

/** A click puts the address in the clipboard and in the address bar, which is all that plain HTTP allows. */
export function MessageLink({ index }: { index: number }): ReactNode {
  const { session, mark } = useViewing();
  const [copied, setCopied] = useState(false);
  const Icon = copied ? Check : Link2;

  async function copy(event: MouseEvent<HTMLAnchorElement>): Promise<void> {
    if (event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    mark(index);
    const done = await navigator.clipboard?.writeText(event.currentTarget.href).then(
      () => true,
      () => false,
    );
    setCopied(Boolean(done));
    setTimeout(() => setCopied(false), COPIED_MS);
  }

  return (
    <a
      href={`/archive/${session.id}?at=${index}`}
      onClick={copy}
      aria-label={copied ? "Copied" : "Copy a link to this message"}
      title="Copy a link to this message"
      className="grid size-6 shrink-0 place-items-center rounded pointer-fine:opacity-0 text-muted hover:text-ink focus-visible:opacity-100 group-hover/row:opacity-100"
    >
      <Icon aria-hidden className="size-3.5" />
    </a>
  );
}

interface FoldProps {
  row: Row;
  name: string;
  preview: string;
  mono?: boolean;
  /** At the end of the line. */
  facts?: ReactNode;
  children?: ReactNode;
}

/** One line that opens. The transcript remembers which are open, since rows out of sight are not drawn. */
export function Fold({ row, name, preview, mono, facts, children }: FoldProps): ReactNode {
  const { open, toggle } = useViewing();
  const isOpen = row.kind === "run" ? row.open : open.has(row.key);
  return (
    <div className={clsx("flow-root rounded-md", TARGETED)}>
      <div className="flex items-center rounded-md hover:bg-subtle">
        <button
          type="button"
          aria-expanded={isOpen}
          onClick={() => toggle(row)}
          className="flex h-7 min-w-0 flex-1 items-center gap-2 rounded-md pl-2 text-left text-muted text-xs -outline-offset-2"
        >
          <ChevronRight
            aria-hidden
            className={clsx("size-3.5 shrink-0 transition-transform", isOpen && "rotate-90")}
          />
          <span className="max-w-[45%] shrink-0 truncate font-medium text-ink">{name}</span>
          <span className={clsx("min-w-0 flex-1 truncate", mono && "font-mono")}>{preview}</span>
          {facts}
        </button>
        <MessageLink index={row.index} />
      </div>
      {isOpen && children && (
        <div className="grid grid-cols-1 gap-1.5 pt-0.5 pr-2 pb-2 pl-2 sm:pr-6 sm:pl-7.5">{children}</div>
      )}
    </div>
  );
}
