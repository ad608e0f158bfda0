"use client";

import type { ReactNode } from "react";
import { useApi } from "@/components/data/use-api";
import { Card } from "@/components/ui/card";
import { Code } from "@/components/ui/code";
import { Facts } from "@/components/ui/facts";
import { Notice } from "@/components/ui/notice";
import { Loaded } from "@/components/ui/states";
import { Ago, Until } from "@/components/ui/time";
import { formatBytes, plural } from "@/lib/core/text";
import type { BudgetView, LastBackup, OperationsView } from "@/lib/operations/views";
import { Queues } from "./queues";
import { StoreSize } from "./store-size";

/** Queues move with nearly every write, so the page goes by the clock. */
const REFRESH_MS = 5000;

function Figure({ children, detail }: { children: ReactNode; detail: ReactNode }): ReactNode {
  return (
    <>
      <div className="font-semibold text-base tabular-nums">{children}</div>
      <div className="text-muted text-xs wrap-anywhere">{detail}</div>
    </>
  );
}

function Budget({ remaining, resetAt, hasToken }: BudgetView): ReactNode {
  if (remaining === null || resetAt === null) {
    return (
      <Figure detail={hasToken ? "GitHub has not said lately" : "No token is connected"}>Unknown</Figure>
    );
  }
  const detail = (
    <>
      Resets <Until at={resetAt} />
      {!hasToken && ", without a token"}
    </>
  );
  return <Figure detail={detail}>{remaining.toLocaleString("en-US")} left</Figure>;
}

function Backups({ last }: { last: LastBackup | null }): ReactNode {
  return (
    <Card title="Backups and monitoring">
      <div className="grid gap-2">
        {last && (
          <p className="wrap-anywhere">
            The last backup holds {plural(last.rows, "row")}. It was at <Code>{last.file}</Code> on{" "}
            {last.host}.
          </p>
        )}
        <p className={last ? "text-muted" : undefined}>
          <Code>watchbill backup FOLDER</Code> on the server writes the whole team to one file while it runs.
          Nothing runs it for you: schedule it.
        </p>
        <p className="text-muted">
          Prometheus can scrape these figures, and more, from <Code>/api/metrics</Code> with a viewer's token.
        </p>
      </div>
    </Card>
  );
}

function Overview({ server, database, size, github, lastBackup }: OperationsView): ReactNode {
  const started = (
    <>
      Started <Ago at={server.startedAt} /> on {server.host}
    </>
  );
  const facts = {
    Version: <Figure detail={started}>{server.version}</Figure>,
    Store: (
      <Figure detail={database.dialect === "sqlite" ? "SQLite" : "PostgreSQL"}>
        {formatBytes(size.bytes)}
      </Figure>
    ),
    "GitHub's budget": <Budget {...github} />,
    "Last backup": lastBackup ? (
      <Figure detail={formatBytes(lastBackup.bytes)}>
        <Ago at={lastBackup.at} />
      </Figure>
    ) : (
      <Figure detail="See below">None yet</Figure>
    ),
  };
  return <Facts facts={facts} className="lg:grid-cols-4" />;
}

export function Operations(): ReactNode {
  const query = useApi<OperationsView>(
    "/operations",
    { topics: ["settings"] },
    { refetchInterval: REFRESH_MS },
  );
  return (
    <Loaded query={query}>
      {(view) => (
        <>
          <Overview {...view} />
          {view.github.fault && <Notice kind="warning">{view.github.fault}</Notice>}
          <Queues queues={view.queues} />
          <StoreSize size={view.size} location={view.database.location} />
          <Backups last={view.lastBackup} />
        </>
      )}
    </Loaded>
  );
}
