import clsx from "clsx";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Ago } from "@/components/ui/time";
import type { QueueName, QueueView } from "@/lib/operations/views";

const QUEUES: Record<QueueName, { label: string; holds: string }> = {
  indexing: { label: "Search indexing", holds: "Sessions, memories and mail not yet indexed" },
  embeddings: { label: "Embeddings", holds: "Memories without a vector" },
  summaries: { label: "Summaries", holds: "Sessions that the chat model has yet to sum up" },
  wakes: { label: "Wakes", holds: "Unread mail that is to wake its reader" },
  actions: { label: "Actions", holds: "Queued, or delivered and not finished" },
  alerts: { label: "Alerts", holds: "Messages for the webhook" },
  posts: { label: "GitHub posts", holds: "Approved and not yet posted" },
  collectors: { label: "Collectors", holds: "Unread files and spooled batches" },
};

function QueueRow({ name, depth, oldestAt, note }: QueueView): ReactNode {
  return (
    <tr className="*:px-4 *:py-2">
      <th scope="row" className="text-left font-normal">
        <div className="gap-x-3 lg:flex">
          <div className="shrink-0 font-medium lg:w-32">{QUEUES[name].label}</div>
          <div className="text-muted max-lg:text-xs">{QUEUES[name].holds}</div>
        </div>
        {depth !== null && note && <div className="text-xs text-yellow lg:pl-35">{note}</div>}
      </th>
      {depth === null ? (
        <td colSpan={2} className="text-right text-muted">
          {note}
        </td>
      ) : (
        <>
          <td className={clsx("text-right tabular-nums", depth > 0 ? "font-semibold" : "text-muted")}>
            {depth.toLocaleString("en-US")}
          </td>
          <td className="text-right text-muted">{oldestAt && <Ago at={oldestAt} />}</td>
        </>
      )}
    </tr>
  );
}

export function Queues({ queues }: { queues: readonly QueueView[] }): ReactNode {
  return (
    <Card title="Queues" description="Work that waits, and since when." flush>
      <table className="w-full">
        <thead>
          <tr className="h-7 border-b text-right text-muted text-xs *:px-4 *:font-medium">
            <th scope="col" className="text-left">
              Queue
            </th>
            <th scope="col" className="w-20 sm:w-28">
              Waiting
            </th>
            <th scope="col" className="w-20 sm:w-28">
              Oldest
            </th>
          </tr>
        </thead>
        <tbody className="divide-y">
          {queues.map((queue) => (
            <QueueRow key={queue.name} {...queue} />
          ))}
        </tbody>
      </table>
    </Card>
  );
}
