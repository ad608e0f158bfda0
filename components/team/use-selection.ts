"use client";

import { useCallback, useState } from "react";

export interface Selection {
  ids: ReadonlySet<string>;
  /** The same function throughout, so that a row is drawn again only when its own box changes. */
  select(ids: readonly string[], on: boolean): void;
  clear(): void;
}

export function useSelection(): Selection {
  const [ids, setIds] = useState<ReadonlySet<string>>(new Set());
  const select = useCallback((some: readonly string[], on: boolean) => {
    setIds((before) => new Set(on ? [...before, ...some] : [...before].filter((id) => !some.includes(id))));
  }, []);
  return { ids, select, clear: () => setIds(new Set()) };
}
