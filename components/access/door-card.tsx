import type { ReactNode } from "react";

interface DoorCardProps {
  title: string;
  lead: string;
  footnote?: ReactNode;
  children?: ReactNode;
}

/** The one card on a page that is seen before signing in. */
export function DoorCard({ title, lead, footnote, children }: DoorCardProps): ReactNode {
  return (
    <>
      <div className="rounded-xl border bg-surface p-6 shadow-xs sm:p-7">
        <h1 className="font-semibold text-xl tracking-tight">{title}</h1>
        <p className="mt-1 text-pretty text-muted">{lead}</p>
        {children && <div className="mt-6">{children}</div>}
      </div>
      {footnote && <p className="text-balance text-center text-muted text-xs leading-5">{footnote}</p>}
    </>
  );
}
