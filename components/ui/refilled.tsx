"use client";

import { type ReactNode, useEffect, useRef, useState } from "react";

/** A form's fields, filled afresh when what is `saved` changes elsewhere, but not while they hold an unsent edit. */
export function Refilled({ saved, children }: { saved: unknown; children: ReactNode }): ReactNode {
  const version = JSON.stringify(saved);
  const [editedAt, setEditedAt] = useState<string | null>(null);
  const frame = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const form = frame.current?.closest("form");
    // Afterwards, so that the form's own handler still reads what was typed.
    const sent = (): void => void setTimeout(() => setEditedAt(null));
    form?.addEventListener("submit", sent);
    return () => form?.removeEventListener("submit", sent);
  }, []);
  return (
    <div ref={frame} className="contents" onInput={() => setEditedAt(editedAt ?? version)}>
      <div key={editedAt ?? version} className="contents">
        {children}
      </div>
    </div>
  );
}
