"use client";

import { useSearchParams } from "next/navigation";
import { useEffect, useState } from "react";
import { setInAddress } from "./address";

const TYPING_PAUSE_MS = 200;

/** A text field that lives in the address. The control follows each key, and `settled` follows after a pause. */
export function useTypedField(name: string): { typed: string; settled: string; type(text: string): void } {
  const settled = useSearchParams().get(name) ?? "";
  const [draft, setDraft] = useState<string | null>(null);
  if (draft === settled) setDraft(null);
  useEffect(() => {
    if (draft === null) return;
    const timer = setTimeout(() => setInAddress({ [name]: draft }), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [name, draft]);
  return { typed: draft ?? settled, settled: settled.trim(), type: setDraft };
}
