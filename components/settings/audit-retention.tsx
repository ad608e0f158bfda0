"use client";

import { type ReactNode, useState } from "react";
import { api } from "@/components/data/api";
import { useApi, useWrite } from "@/components/data/use-api";
import { InlineForm } from "@/components/privacy/inline-form";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Input } from "@/components/ui/field";
import { plural } from "@/lib/core/text";

const PATH = "/audit/retention";
const setDays = (days: number | null): Promise<unknown> => api("PUT", PATH, { days });

export function AuditRetention({ initial }: { initial: { days: number | null } }): ReactNode {
  const saved = useApi(PATH, { topics: ["settings"] }, { initialData: initial }).data?.days ?? null;
  const [edited, setEdited] = useState<string | null>(null);
  const [confirming, setConfirming] = useState(false);
  const keepAll = useWrite(() => setDays(null));
  const draft = edited ?? String(saved ?? "");
  const days = Number(draft);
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
        saved === null ? "Every entry is kept." : `Entries are deleted after ${plural(saved, "day")}.`
      }
      actions={saved !== null && keepAllButton}
    >
      <InlineForm
        label="Days to keep an entry"
        hint="At least 30."
        error={keepAll.error?.message}
        action="Set"
        disabled={!draft || days === saved}
        onSubmit={() => setConfirming(true)}
      >
        <Input
          type="number"
          min={30}
          max={36_500}
          className="max-w-32"
          placeholder="For ever"
          value={draft}
          onChange={(event) => setEdited(event.target.value)}
        />
      </InlineForm>
      {confirming && (
        <ConfirmDialog
          title={`Keep entries for ${plural(days, "day")}?`}
          description="Older entries are deleted now, and others as they reach that age."
          action="Set retention"
          send={() => setDays(days)}
          onClose={() => setConfirming(false)}
        />
      )}
    </Card>
  );
}
