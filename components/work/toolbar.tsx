"use client";

import type { ReactNode } from "react";
import { setInAddress } from "@/components/data/address";
import { useTypedField } from "@/components/data/use-typed-field";
import { Input, Select } from "@/components/ui/field";
import { inNaturalOrder } from "@/lib/work/refs";
import { useFilters } from "./use-work";

interface ChipProps {
  label: string;
  count: number | undefined;
  pressed: boolean;
  onClick(): void;
}

export function Chip({ label, count, pressed, onClick }: ChipProps): ReactNode {
  return (
    <button
      type="button"
      aria-pressed={pressed}
      onClick={onClick}
      className="flex h-7 shrink-0 items-center gap-1.5 rounded-md border border-transparent px-2 font-medium text-muted text-xs -outline-offset-2 hover:text-ink aria-pressed:border-line-strong aria-pressed:bg-surface aria-pressed:text-ink"
    >
      {label} <span className="font-normal text-muted tabular-nums">{count}</span>
    </button>
  );
}

interface ToolbarProps {
  noun: string;
  repos: readonly string[];
  /** Chips. */
  children: ReactNode;
}

export function Toolbar({ noun, repos, children }: ToolbarProps): ReactNode {
  const { repo } = useFilters();
  const { typed, type } = useTypedField("q");
  return (
    <search aria-label={`Filter ${noun}`} className="-mt-1 mb-2 flex flex-wrap items-center gap-1.5">
      <div className="min-w-0 max-md:flex-1 md:w-56">
        <Input
          type="search"
          aria-label={`Filter ${noun}`}
          placeholder={`Filter ${noun}`}
          maxLength={200}
          value={typed}
          onChange={({ target }) => type(target.value)}
        />
      </div>
      <Select
        aria-label="Repository"
        className="max-md:flex-1 md:w-48"
        value={repo}
        onChange={({ target }) => setInAddress({ repo: target.value })}
      >
        <option value="">All repositories</option>
        {[...new Set([...repos, repo])]
          .filter(Boolean)
          .sort(inNaturalOrder)
          .map((name) => (
            <option key={name}>{name}</option>
          ))}
      </Select>
      <div className="flex min-w-0 items-center gap-0.5 overflow-x-auto max-md:w-full md:ml-1.5">
        {children}
      </div>
    </search>
  );
}
