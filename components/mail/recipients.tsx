import { FileText } from "lucide-react";
import type { ReactNode } from "react";
import { StateText } from "@/components/ui/badge";
import { Disclosure } from "@/components/ui/disclosure";
import { Ago } from "@/components/ui/time";
import type { RecipientView } from "@/lib/mail/threads/views";
import { READ_LOOKS } from "./looks";

const SHOWN_UNFOLDED = 3;
const VERBS = { unseen: "Unseen by", listed: "Listed to", read: "Read by" };

function Each({ recipients }: { recipients: readonly RecipientView[] }): ReactNode {
  return (
    <ul
      aria-label="Recipients"
      className="grid grid-cols-[repeat(auto-fill,minmax(15rem,1fr))] gap-x-4 gap-y-1.5"
    >
      {recipients.map(({ id, name, state, at, archived }) => (
        <li key={id} className="flex min-w-0 gap-1 whitespace-nowrap">
          <StateText look={{ ...READ_LOOKS[state], label: `${VERBS[state]} ${name}` }} />
          {at && (
            <span>
              · <Ago at={at} />
            </span>
          )}
          {archived && <span>· archived</span>}
        </li>
      ))}
    </ul>
  );
}

/** How far a message got with each recipient, and where its copies are. */
export function Recipients({ recipients }: { recipients: readonly RecipientView[] }): ReactNode {
  const tally = (["read", "listed", "unseen"] as const).flatMap((state) => {
    const count = recipients.filter((recipient) => recipient.state === state).length;
    return count > 0
      ? [<StateText key={state} look={{ ...READ_LOOKS[state], label: `${count} ${state}` }} />]
      : [];
  });
  return (
    <div className="grid grid-cols-1 gap-1.5 text-muted text-xs">
      {recipients.length === 0 && <p>There was no seat to receive it.</p>}
      {recipients.length > SHOWN_UNFOLDED ? (
        <Disclosure summary={tally} summaryClassName="hover:text-ink">
          <div className="pt-1 pl-5.5">
            <Each recipients={recipients} />
          </div>
        </Disclosure>
      ) : (
        recipients.length > 0 && <Each recipients={recipients} />
      )}
      {[...new Set(recipients.flatMap(({ workFile }) => workFile ?? []))].map((path) => (
        <p key={path} className="flex gap-1.5">
          <FileText aria-hidden className="mt-px size-3.5 shrink-0" />
          <span className="shrink-0">Work file</span>
          <span title={path} className="min-w-0 select-all font-mono wrap-anywhere sm:truncate">
            {path}
          </span>
        </p>
      ))}
    </div>
  );
}
