import type { ReactNode } from "react";
import { Disclosure } from "@/components/ui/disclosure";
import { Ago } from "@/components/ui/time";
import { clip } from "@/lib/core/text";

interface EntryProps {
  /** Left out in a list that is all one seat's. */
  author?: string;
  title: string;
  badges: ReactNode;
  gist: string;
  at: string;
  size: string | null;
  children: ReactNode;
}

/** A memory or a summary, folded to two lines. */
export function Entry({ author, title, badges, gist, at, size, children }: EntryProps): ReactNode {
  const headline = (
    <span className="flex min-w-0 flex-1 gap-x-4 max-sm:flex-col">
      {author && (
        <span
          title={author}
          className="shrink-0 truncate font-medium max-sm:text-muted max-sm:text-xs sm:w-36"
        >
          {author}
        </span>
      )}
      <span className="grid min-w-0 flex-1 grid-cols-[minmax(0,1fr)_auto] gap-x-4">
        <span className="flex min-w-0 items-center gap-2">
          <span className={author ? "truncate" : "truncate font-medium"}>{clip(title, 300)}</span>
          {badges}
        </span>
        <span className="text-right text-muted text-xs leading-5">
          <Ago at={at} />
        </span>
        <span className="truncate text-muted text-xs">{clip(gist, 300).replace(/\*\*|`/g, "")}</span>
        <span className="text-right text-muted text-xs">{size}</span>
      </span>
    </span>
  );
  return (
    <Disclosure summary={headline} summaryClassName="px-4 py-2.5 hover:bg-subtle">
      {children}
    </Disclosure>
  );
}
