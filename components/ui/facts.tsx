import clsx from "clsx";
import type { ReactNode } from "react";

/** A strip of named values at the head of a page. `className` sets its columns. */
export function Facts({
  facts,
  className,
}: {
  facts: Record<string, ReactNode>;
  className: string;
}): ReactNode {
  return (
    <dl
      className={clsx("grid grid-cols-2 gap-x-6 gap-y-3 rounded-lg border bg-surface px-4 py-3", className)}
    >
      {Object.entries(facts).map(([name, value]) => (
        <div key={name} className="min-w-0">
          <dt className="mb-1 text-muted text-xs">{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
