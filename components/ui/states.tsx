import { CircleAlert, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "./button";
import { Stale } from "./stale";

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  action?: ReactNode;
  children?: ReactNode;
}

export function EmptyState({ icon: Icon, title, action, children }: EmptyStateProps): ReactNode {
  return (
    <div className="mx-auto flex max-w-md flex-col items-center px-4 py-12 text-center">
      <span className="mb-3 grid size-9 place-items-center rounded-lg border bg-subtle text-muted">
        <Icon aria-hidden className="size-4" />
      </span>
      <p className="font-medium text-base">{title}</p>
      {children && <div className="mt-1 text-balance text-muted wrap-anywhere">{children}</div>}
      {action && <div className="mt-4 flex flex-wrap justify-center gap-2">{action}</div>}
    </div>
  );
}

export function Loading(): ReactNode {
  return (
    <div role="status" aria-label="Loading" className="grid gap-3 p-4 motion-safe:animate-pulse">
      <div className="h-4 w-2/5 rounded bg-subtle" />
      <div className="h-4 w-4/5 rounded bg-subtle" />
      <div className="h-4 w-3/5 rounded bg-subtle" />
    </div>
  );
}

interface LoadedProps<T> {
  query: { data: T | undefined; error: Error | null; dataUpdatedAt?: number; refetch(): unknown };
  children(data: T): ReactNode;
}

/** Draws a query's loading, error and stale states. What is on the page, a form included, stays when a later fetch fails. */
export function Loaded<T>({ query, children }: LoadedProps<T>): ReactNode {
  const { data, error, dataUpdatedAt } = query;
  const retry = (): unknown => query.refetch();
  if (data !== undefined) {
    return (
      <>
        {children(data)}
        {error && <Stale error={error} since={dataUpdatedAt} />}
      </>
    );
  }
  if (!error) return <Loading />;
  return (
    <EmptyState
      icon={CircleAlert}
      title="This could not be loaded"
      action={<Button onClick={retry}>Try again</Button>}
    >
      {error.message}
    </EmptyState>
  );
}

export function LoadMore({
  list,
}: {
  list: { hasMore: boolean; loadingMore: boolean; loadMore(): void };
}): ReactNode {
  if (!list.hasMore) return null;
  return (
    <div className="border-t p-2 text-center">
      <Button variant="ghost" size="sm" busy={list.loadingMore} onClick={() => list.loadMore()}>
        Show more
      </Button>
    </div>
  );
}
