"use client";

import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api } from "@/components/data/api";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { capitalise } from "@/components/ui/format";
import { Notice } from "@/components/ui/notice";
import { Loading } from "@/components/ui/states";
import type { PurgeReport, PurgeTarget } from "@/lib/privacy/views";

const ABOUT_SESSIONS =
  "Its file will not be read again. The harness's own files, and your backups, are not touched.";
const ABOUT_STRINGS =
  "It becomes [REDACTED] everywhere, and in whatever arrives later. Revoke it as well: the harness's files and your backups still have it.";

function Counts({ title, rows }: { title: string; rows: PurgeReport["affected"] }): ReactNode {
  if (rows.length === 0) return null;
  return (
    <div>
      <h3 className="mb-1 font-medium">{title}</h3>
      <dl className="divide-y rounded-md border">
        {rows.map(({ what, count }) => (
          <div key={what} className="flex justify-between gap-4 px-3 py-1">
            <dt className="text-muted">{capitalise(what)}</dt>
            <dd className="tabular-nums">{count.toLocaleString("en-US")}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

function Report({ report, ofString }: { report: PurgeReport; ofString: boolean }): ReactNode {
  const { affected, kept, sessions } = report;
  return (
    <>
      {!ofString && sessions.some(({ live }) => live) && (
        <Notice kind="warning">
          A session here is live. Its agent carries on, but Watchbill stops watching it.
        </Notice>
      )}
      {affected.length === 0 && <p className="text-muted">Nothing in the store holds it.</p>}
      <Counts title={ofString ? "Found in" : "Goes"} rows={affected} />
      <Counts title="Stays" rows={kept} />
      {sessions.length > 0 && (
        <ul aria-label="Sessions" className="grid grid-cols-1 gap-1">
          {sessions.map(({ id, seat, title }) => (
            <li key={id} className="truncate text-muted">
              <span className="font-medium text-ink">{seat}</span> · {title ?? "Untitled"}
            </li>
          ))}
        </ul>
      )}
    </>
  );
}

interface PurgeDialogProps {
  title: string;
  target: PurgeTarget;
  onClose(purged: boolean): void;
}

/** Shows what would go, and then asks. */
export function PurgeDialog({ title, target, onClose }: PurgeDialogProps): ReactNode {
  const client = useQueryClient();
  const purge = useMutation({
    mutationFn: () => api<PurgeReport>("POST", "/privacy/purge", { ...target, confirm: true }),
    gcTime: 0,
  });
  const preview = useQuery({
    queryKey: ["purge preview", target],
    queryFn: () => api<PurgeReport>("POST", "/privacy/purge/preview", target),
    // It reads the whole archive, so it is asked once.
    enabled: ({ state }) => state.data === undefined && state.error === null,
    retry: false,
    gcTime: 0,
  });
  const error = purge.error ?? preview.error;
  const ofString = "text" in target;
  function finish(): void {
    onClose(true);
    void client.invalidateQueries();
  }
  const footer = (
    <>
      <Button disabled={purge.isPending} onClick={() => onClose(false)}>
        Cancel
      </Button>
      <Button
        variant="danger"
        disabled={!preview.data}
        busy={purge.isPending}
        onClick={() => purge.mutate(undefined, { onSuccess: finish })}
      >
        Purge for good
      </Button>
    </>
  );
  return (
    <Dialog
      title={title}
      description={ofString ? ABOUT_STRINGS : ABOUT_SESSIONS}
      footer={footer}
      onClose={() => purge.isPending || onClose(false)}
    >
      <div className="grid grid-cols-1 gap-4">
        {error && <Notice kind="error">{error.message}</Notice>}
        {purge.isPending && <Notice kind="info">Purging. A large archive takes a few minutes.</Notice>}
        {preview.data ? <Report report={preview.data} ofString={ofString} /> : !error && <Loading />}
      </div>
    </Dialog>
  );
}
