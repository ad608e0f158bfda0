"use client";

import { type CSSProperties, type RefCallback, useCallback, useState } from "react";

/** Far enough ahead that scrolling does not catch up with it. */
const MARGIN = "100% 0px";

const listeners = new WeakMap<Element, (entry: IntersectionObserverEntry) => void>();
let observer: IntersectionObserver | undefined;

function watch(element: Element, listener: (entry: IntersectionObserverEntry) => void): () => void {
  observer ??= new IntersectionObserver(
    (entries) => {
      for (const entry of entries) listeners.get(entry.target)?.(entry);
    },
    { rootMargin: MARGIN },
  );
  listeners.set(element, listener);
  observer.observe(element);
  return () => observer?.unobserve(element);
}

/** A row's dialog or menu is drawn outside it, but would go with its buttons. */
function mayBeInUse(row: Element): boolean {
  return (
    row.contains(document.activeElement) || document.querySelector("[role=dialog], [role=menu]") !== null
  );
}

interface NearScreen {
  /** False for a row that is far from the screen, of which an outline will do. */
  whole: boolean;
  /** For the row's element. An outline keeps the height that the row had, so that the page does not shift. */
  props: { ref: RefCallback<Element>; onFocus(): void; style: CSSProperties | undefined };
}

/** Hundreds of whole rows take seconds to draw, and a busy team changes them all each second. */
export function useNearScreen(atTop: boolean): NearScreen {
  const [{ near, height }, setPlace] = useState<{ near: boolean; height?: number }>({ near: atTop });
  const ref = useCallback((row: Element) => {
    return watch(row, ({ isIntersecting, boundingClientRect }) => {
      if (!isIntersecting && mayBeInUse(row)) return;
      setPlace((was) =>
        was.near === isIntersecting ? was : { near: isIntersecting, height: boundingClientRect.height },
      );
    });
  }, []);
  const whole = atTop || near;
  const onFocus = (): void => setPlace((was) => (was.near ? was : { near: true }));
  return { whole, props: { ref, onFocus, style: whole || !height ? undefined : { minHeight: height } } };
}
