"use client";

import { type ReactNode, useState } from "react";
import { api } from "@/components/data/api";
import { useWrite } from "@/components/data/use-api";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Input } from "@/components/ui/field";
import { plural } from "@/lib/core/text";
import type { PrivacyView } from "@/lib/privacy/views";
import { InlineForm } from "./inline-form";
import { PurgeDialog } from "./purge-dialog";

type Excluded = PrivacyView["excluded"][number];

function FolderRow({ id, folder, sessions }: Excluded): ReactNode {
  const [asking, setAsking] = useState(false);
  const include = useWrite(() => api("DELETE", `/privacy/excluded/${id}`));
  return (
    <li className="flex flex-wrap items-center gap-x-2 gap-y-1 border-b px-4 py-2.5">
      <div className="min-w-0 flex-1 basis-56">
        <p className="font-mono wrap-anywhere">{folder}</p>
        <p className="text-muted text-xs">
          {sessions > 0
            ? `${plural(sessions, "session")} from here ${sessions === 1 ? "is" : "are"} still archived.`
            : "Nothing from here is archived."}
        </p>
        {include.error && (
          <p role="alert" className="text-red text-xs">
            {include.error.message}
          </p>
        )}
      </div>
      {sessions > 0 && (
        <Button size="sm" variant="danger" onClick={() => setAsking(true)}>
          Purge {plural(sessions, "session")}
        </Button>
      )}
      <Button size="sm" busy={include.isPending} onClick={() => include.mutate()}>
        Stop excluding
      </Button>
      {asking && (
        <PurgeDialog
          title={`Purge what was archived from ${folder}?`}
          target={{ excluded: id }}
          onClose={() => setAsking(false)}
        />
      )}
    </li>
  );
}

export function ExcludedFolders({ folders }: { folders: Excluded[] }): ReactNode {
  const [folder, setFolder] = useState("");
  const exclude = useWrite(() => api("POST", "/privacy/excluded", { folder }));
  return (
    <Card
      flush
      title="Excluded folders"
      description="Agents that work here are not watched, archived or told anything. Only the server's own sessions are counted."
    >
      <ul>
        {folders.map((each) => (
          <FolderRow key={each.id} {...each} />
        ))}
      </ul>
      <div className="p-4">
        <InlineForm
          label="A folder to exclude"
          hint="With everything below it, on every machine that runs a collector."
          error={exclude.error?.message}
          action="Exclude"
          disabled={!folder.trim()}
          busy={exclude.isPending}
          onSubmit={() => exclude.mutate(undefined, { onSuccess: () => setFolder("") })}
        >
          <Input
            spellCheck={false}
            className="font-mono"
            placeholder="~/clients/acme"
            value={folder}
            onChange={(event) => setFolder(event.target.value)}
          />
        </InlineForm>
      </div>
    </Card>
  );
}
