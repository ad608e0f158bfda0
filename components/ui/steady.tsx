"use client";

import { Pause } from "lucide-react";
import { type ReactNode, useEffect, useLayoutEffect, useRef, useState } from "react";
import { holdOrder, isSameOrder, type Keyed } from "./held-order";
import { keepRowInPlace } from "./keep-in-place";

const LOOK_AGAIN_MS = 250;

function isInUse(list: HTMLElement): boolean {
  // On a touch screen, :hover stays on whatever was tapped last.
  const pointedAt = list.matches(":hover") && matchMedia("(hover: hover)").matches;
  return pointedAt || list.querySelector(":focus-visible") !== null;
}

/** A row's dialog or menu is drawn outside the list, but would go with the row. */
function isCovered(list: HTMLElement): boolean {
  return [...document.querySelectorAll("[role=dialog], [role=menu]")].some((over) => !over.contains(list));
}

interface SteadyProps<Item> {
  items: readonly Item[];
  /** Where `items` is filtered, the whole, so that a row which no longer passes is still drawn as it now is. */
  among?: readonly Item[];
  /** Changes when the person asks for other rows, which then come at once. */
  view?: string;
  /** Says that a change is the person's own doing, which need not wait for them. */
  expected?(): boolean;
  children(rows: readonly Item[]): ReactNode;
}

/** A live list whose rows keep their places while the pointer or the keyboard's focus is on them. Their contents stay live. */
export function Steady<Item extends Keyed>({
  items,
  among,
  view,
  expected,
  children,
}: SteadyProps<Item>): ReactNode {
  const list = useRef<HTMLDivElement>(null);
  const [shown, setShown] = useState({ view, items });
  const rows = shown.view === view ? holdOrder(shown.items, items, among) : items;
  const behind = !isSameOrder(rows, items);

  useLayoutEffect(() => {
    const own = expected?.();
    function settle(): void {
      const held = behind && list.current && (isCovered(list.current) || (!own && isInUse(list.current)));
      const next = held ? rows : items;
      if (shown.view !== view || !isSameOrder(shown.items, next)) setShown({ view, items: next });
    }
    settle();
    const timer = behind ? setInterval(settle, LOOK_AGAIN_MS) : undefined;
    return () => clearInterval(timer);
  });

  // biome-ignore lint/correctness/useExhaustiveDependencies: another view lets go of the row
  useEffect(() => (list.current ? keepRowInPlace(list.current) : undefined), [view]);

  return (
    <div ref={list}>
      <div role="status" className="pointer-events-none sticky top-11.25 z-20 flex h-0 justify-center">
        {behind && (
          <span className="mt-0.5 flex h-6 items-center gap-1.5 rounded-full border bg-surface px-2.5 text-muted text-xs shadow-sm">
            <Pause aria-hidden className="size-3" />
            Rows stay in place until you leave the list
          </span>
        )}
      </div>
      {children(rows)}
    </div>
  );
}
