import clsx from "clsx";
import type { ReactNode } from "react";

/** Floats at the foot of the screen, so that nothing on the page moves to make room for it. */
export function Toast({ alert, children }: { alert?: boolean; children: ReactNode }): ReactNode {
  return (
    <span
      role={alert ? "alert" : "status"}
      className={clsx(
        "fixed inset-x-3 bottom-[calc(var(--phone-nav)+0.75rem)] z-40 mx-auto flex w-fit items-center gap-3 rounded-lg border px-3 py-2 text-left font-normal text-sm shadow-lg",
        alert ? "border-red/40 bg-red-soft" : "bg-surface",
      )}
    >
      {children}
    </span>
  );
}
