"use client";

import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { api } from "@/components/data/api";
import { useWrite } from "@/components/data/use-api";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Input } from "@/components/ui/field";
import { plural } from "@/lib/core/text";
import { InlineForm } from "./inline-form";

const setDays = (days: number | null): Promise<unknown> => api("PUT", "/privacy/retention", { days });

export function Retention({ saved }: { saved: number | null }): ReactNode {
  const [edited, setEdited] = useState<string | null>(null);
  const draft = edited ?? String(saved ?? "");
  const days = Number(draft);
  const preview = useMutation({
    mutationFn: () =>
      api<{ sessions: number; total: number }>("GET", `/privacy/retention/preview?days=${days}`),
  });
  const keepAll = useWrite(() => setDays(null));
  const keepAllButton = (
    <Button
      busy={keepAll.isPending}
      onClick={() => keepAll.mutate(undefined, { onSuccess: () => setEdited(null) })}
    >
      Keep everything
    </Button>
  );
  return (
    <Card
      title="Retention"
      description={
        saved === null
          ? "Everything is kept."
          : `Sessions are purged ${plural(saved, "day")} after their last activity.`
      }
      actions={saved !== null && keepAllButton}
    >
      <InlineForm
        label="Days to keep a session"
        hint="Counted from its last activity. Mail and notes are always kept."
        error={(preview.error ?? keepAll.error)?.message}
        action="Preview"
        disabled={!draft || days === saved}
        busy={preview.isPending}
        onSubmit={() => preview.mutate()}
      >
        <Input
          type="number"
          min={1}
          max={36_500}
          className="max-w-32"
          placeholder="For ever"
          value={draft}
          onChange={(event) => setEdited(event.target.value)}
        />
      </InlineForm>
      {preview.data && (
        <ConfirmDialog
          title={`Keep sessions for ${plural(days, "day")}?`}
          description={`${preview.data.sessions.toLocaleString("en-US")} of ${plural(preview.data.total, "session")} would be purged now, with their turn memories, summaries, checkpoints and recoveries. Others follow as they reach that age.`}
          action="Set retention"
          send={() => setDays(days)}
          onClose={() => preview.reset()}
        />
      )}
    </Card>
  );
}
