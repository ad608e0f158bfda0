"use client";

import { useSearchParams } from "next/navigation";
import { withQuery } from "@/components/data/api";

export const NO_FILTERS = { seat: "", harness: "", repo: "", from: "", to: "", compacted: "" };
export type Filters = typeof NO_FILTERS;

/** The Archive's filters, which live in its address. `keeping` gives a path that carries them along. */
export function useFilters(): { filters: Filters; keeping(path: string): string } {
  const address = useSearchParams();
  const filters = Object.fromEntries(
    Object.keys(NO_FILTERS).map((name) => [name, address.get(name) ?? ""]),
  ) as Filters;
  return { filters, keeping: (path) => withQuery(path, filters) };
}
