import type { ReactNode } from "react";

export function PageHeader({
  title,
  summary,
  actions,
}: {
  title: string;
  summary?: ReactNode;
  actions?: ReactNode;
}): ReactNode {
  return (
    <header className="mb-3 flex min-h-8 flex-wrap items-center justify-between gap-x-6 gap-y-2">
      <div className="flex min-w-0 flex-wrap items-baseline gap-x-4 gap-y-0.5">
        <h1 className="font-semibold text-xl tracking-tight wrap-anywhere">{title}</h1>
        {summary && <p className="text-muted">{summary}</p>}
      </div>
      {actions && <div className="flex flex-wrap items-center gap-1.5 max-sm:w-full">{actions}</div>}
    </header>
  );
}
