import type { ReactNode } from "react";
import { Markdown } from "./markdown";

/** Named pieces of an agent's text. A list is of paths or refs, and an empty piece is left out. */
export function Parts({ parts }: { parts: Record<string, string | string[] | null> }): ReactNode {
  return (
    <dl className="grid gap-3 px-4 pt-1 pb-4 sm:pl-9.5">
      {Object.entries(parts).map(
        ([title, value]) =>
          value &&
          value.length > 0 && (
            <div key={title} className="min-w-0 max-w-4xl">
              <dt className="mb-0.5 font-medium text-muted text-xs">{title}</dt>
              <dd>
                {Array.isArray(value) ? (
                  <p className="whitespace-pre-wrap font-mono text-xs leading-5 wrap-anywhere">
                    {value.join("\n")}
                  </p>
                ) : (
                  <Markdown text={value} />
                )}
              </dd>
            </div>
          ),
      )}
    </dl>
  );
}
