import clsx from "clsx";
import type { ReactNode } from "react";

/** Keeps the head of a long table in sight, just below the page's header. */
export const STICKY_HEAD = "sticky top-11.25 z-10 bg-surface";

interface HeadRowProps {
  columns: readonly string[];
  /** Names the last column, which holds buttons, for a screen reader. */
  buttons: string;
  /** The grid that the table's rows share. */
  className: string;
}

export function HeadRow({ columns, buttons, className }: HeadRowProps): ReactNode {
  return (
    <tr className={clsx(className, "h-7 items-center border-b text-left text-muted text-xs *:font-medium")}>
      {columns.map((column) => (
        <th key={column} scope="col">
          {column}
        </th>
      ))}
      <th scope="col">
        <span className="sr-only">{buttons}</span>
      </th>
    </tr>
  );
}
