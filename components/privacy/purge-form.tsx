"use client";

import { type ReactNode, useState } from "react";
import { Card } from "@/components/ui/card";
import { Input } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { plural } from "@/lib/core/text";
import type { PrivacyView } from "@/lib/privacy/views";
import { InlineForm } from "./inline-form";
import { PurgeDialog } from "./purge-dialog";

const KINDS = {
  text: { label: "A leaked string", noun: "string", hint: "Exactly as written. It is kept only as a hash." },
  session: { label: "A session's id", noun: "session", hint: "Or use the bin on its page in the Archive." },
};

function PurgeField({
  kind,
  onPurged,
}: {
  kind: keyof typeof KINDS;
  onPurged(noun: string): void;
}): ReactNode {
  const { label, noun, hint } = KINDS[kind];
  const [value, setValue] = useState("");
  const [asking, setAsking] = useState(false);
  function close(purged: boolean): void {
    setAsking(false);
    if (!purged) return;
    setValue("");
    onPurged(noun);
  }
  return (
    <>
      <InlineForm
        label={label}
        hint={hint}
        action="Preview"
        disabled={!value.trim()}
        onSubmit={() => setAsking(true)}
      >
        <Input
          autoComplete="off"
          spellCheck={false}
          className="font-mono"
          value={value}
          onChange={(event) => setValue(event.target.value)}
        />
      </InlineForm>
      {asking && (
        <PurgeDialog
          title={`Purge this ${noun}?`}
          target={kind === "text" ? { text: value } : { session: value }}
          onClose={close}
        />
      )}
    </>
  );
}

export function PurgeForm({ purged }: Pick<PrivacyView, "purged">): ReactNode {
  const [done, setDone] = useState<string | null>(null);
  const counts = [
    purged.strings > 0 && plural(purged.strings, "string"),
    purged.sessions > 0 && plural(purged.sessions, "session"),
  ].filter(Boolean);
  const soFar = counts.length > 0 ? ` So far: ${counts.join(" and ")}.` : "";
  return (
    <Card
      title="Purge"
      description={`Removes it from the archive and the index for good, after showing you what would go.${soFar}`}
    >
      <div className="grid gap-4 sm:grid-cols-2">
        <PurgeField kind="text" onPurged={setDone} />
        <PurgeField kind="session" onPurged={setDone} />
        {done && (
          <Notice kind="success" className="sm:col-span-2">
            The {done} is purged.
          </Notice>
        )}
      </div>
    </Card>
  );
}
