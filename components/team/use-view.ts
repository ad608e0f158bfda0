"use client";

import { useSearchParams } from "next/navigation";
import { useEffect, useState } from "react";
import { setInAddress } from "@/components/data/address";
import { readView, type TeamView } from "./view";

export type ChangeView = (fields: Record<string, string>) => void;

/** It keeps a copy of the address, since the router reports a change too late for a field that is being typed in. */
export function useView(): [TeamView, ChangeView] {
  const routed = useSearchParams().toString();
  const [query, setQuery] = useState(routed);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the router says when, and the address itself says what
  useEffect(() => setQuery(location.search), [routed]);

  function change(fields: Record<string, string>): void {
    setInAddress(fields);
    setQuery(location.search);
  }

  return [readView(new URLSearchParams(query)), change];
}
