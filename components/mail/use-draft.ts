"use client";

import { useState } from "react";

export interface Draft {
  to: string;
  subject: string;
  body: string;
  priority: string;
  task: boolean;
  quiet: boolean;
}

const BLANK = { subject: "", body: "", priority: "normal", task: false, quiet: false };

/** Outside React, so that a draft outlives a closed dialog and a visit to another thread. */
const kept = new Map<string, Draft>();

/** The first edit fixes the recipient, whom a message arriving meanwhile must not change. */
export function useDraft(
  key: string,
  to: string,
): { draft: Draft; edit(change: Partial<Draft>): void; clear(): void } {
  const [edited, setEdited] = useState(() => kept.get(key));
  const draft = edited ?? { ...BLANK, to };
  return {
    draft,
    edit(change) {
      const next = { ...draft, ...change };
      kept.set(key, next);
      setEdited(next);
    },
    clear() {
      kept.delete(key);
      setEdited(undefined);
    },
  };
}
