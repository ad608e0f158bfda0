import { CircleCheck, Handshake } from "lucide-react";
import type { ReactNode } from "react";
import { capitalise } from "@/components/ui/format";
import { Ago } from "@/components/ui/time";
import type { ThreadMessage } from "@/lib/mail/threads/views";

export function Commitments({ commitments }: Pick<ThreadMessage, "commitments">): ReactNode {
  if (commitments.length === 0) return null;
  return (
    <ul aria-label="Commitments" className="divide-y rounded-md border">
      {commitments.map(({ id, kind, text, ref, detected, resolvedAt, resolution }) => (
        <li key={id} className="flex gap-2 px-3 py-2">
          {resolvedAt ? (
            <CircleCheck aria-hidden className="mt-0.75 size-3.5 shrink-0 text-green" />
          ) : (
            <Handshake aria-hidden className="mt-0.75 size-3.5 shrink-0 text-muted" />
          )}
          <div className="min-w-0 wrap-anywhere">
            <p>{text}</p>
            <p className="text-muted text-xs">
              {[capitalise(kind) + (detected ? ", detected" : ""), ref].filter(Boolean).join(" · ")}
              {resolvedAt ? (
                <>
                  {" "}
                  · resolved <Ago at={resolvedAt} />
                  {resolution && ` · ${resolution}`}
                </>
              ) : (
                " · open"
              )}
            </p>
          </div>
        </li>
      ))}
    </ul>
  );
}
