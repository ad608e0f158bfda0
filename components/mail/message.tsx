import clsx from "clsx";
import { Eye, Mail, MailOpen } from "lucide-react";
import type { ReactNode } from "react";
import { Badge, type StateLook, StateText } from "@/components/ui/badge";
import { Disclosure } from "@/components/ui/disclosure";
import { Markdown } from "@/components/ui/markdown";
import { Ago } from "@/components/ui/time";
import type { MailView } from "@/lib/mail/views";

const STATES: Record<MailView["state"], StateLook> = {
  unseen: { label: "Unseen", tone: "accent", icon: Mail },
  listed: { label: "Listed", tone: "accent", icon: Eye },
  read: { label: "Read", tone: "neutral", icon: MailOpen },
};

function Headline({ message, sent }: { message: MailView; sent: boolean }): ReactNode {
  const waiting = !sent && message.state !== "read" && !message.handover && !message.retracted;
  return (
    <span className="grid min-w-0 flex-1 grid-cols-[minmax(0,1fr)_auto] gap-x-4">
      <span className="flex min-w-0 flex-wrap items-center gap-x-2">
        <span
          className={clsx(
            "min-w-0 truncate wrap-anywhere in-open:whitespace-normal",
            waiting && "font-semibold",
          )}
        >
          {message.subject}
        </span>
        {message.priority === "high" && <Badge tone="orange">High priority</Badge>}
        {message.handover && <Badge tone="accent">Handover</Badge>}
        {message.taskState && <Badge>Task: {message.taskState}</Badge>}
        {message.retracted && <Badge>Retracted</Badge>}
        {message.archived && <Badge>Archived</Badge>}
      </span>
      <span className="row-span-2 flex items-center text-muted text-xs">
        <StateText look={STATES[message.state]} />
      </span>
      <span className="truncate text-muted text-xs">
        {message.from} to {message.to} · <Ago at={message.sentAt} />
      </span>
    </span>
  );
}

export function Message({ message, sent }: { message: MailView; sent: boolean }): ReactNode {
  return (
    <Disclosure
      summary={<Headline message={message} sent={sent} />}
      summaryClassName="px-4 py-2.5 hover:bg-subtle"
    >
      <div className="px-4 pt-1 pb-4 sm:pl-9.5">
        <Markdown text={message.body} />
      </div>
    </Disclosure>
  );
}
