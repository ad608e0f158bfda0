"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect, useState } from "react";
import { api } from "@/components/data/api";
import { useWrite } from "@/components/data/use-api";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Field, Textarea } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";

const TYPING_PAUSE_MS = 300;

const linesOf = (text: string): string[] =>
  text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);

function useSettled(value: string): string {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}

export function Patterns({ saved }: { saved: string[] }): ReactNode {
  const [edited, setEdited] = useState<string | null>(null);
  const [sample, setSample] = useState("");
  const draft = edited ?? saved.join("\n");
  const asked = { patterns: linesOf(useSettled(draft)), text: useSettled(sample) };
  const trial = useQuery({
    queryKey: ["try patterns", asked],
    queryFn: () => api<{ text: string }>("POST", "/privacy/patterns/try", asked),
    placeholderData: keepPreviousData,
    retry: false,
    gcTime: 0,
  });
  const save = useWrite(() => api("PUT", "/privacy/patterns", { patterns: linesOf(draft) }));
  const changed = linesOf(draft).join("\n") !== saved.join("\n");

  return (
    <Card
      title="Redaction"
      description="Keys, tokens, private keys, URL passwords and .env values are redacted before anything is stored."
    >
      <div className="grid gap-4">
        <Field
          label="Your patterns"
          hint="One regular expression a line. Start it with (?i) to ignore case. They apply to what is stored from now on."
          error={trial.error?.message ?? save.error?.message}
        >
          <Textarea
            rows={3}
            spellCheck={false}
            className="font-mono"
            placeholder={String.raw`ACME-\d{6}`}
            value={draft}
            onChange={(event) => {
              setEdited(event.target.value);
              save.reset();
            }}
          />
        </Field>
        <div className="grid gap-4 sm:grid-cols-2">
          <Field label="Try it">
            <Textarea
              rows={3}
              maxLength={10_000}
              spellCheck={false}
              className="font-mono"
              placeholder="Paste some text. It is not kept."
              value={sample}
              onChange={(event) => setSample(event.target.value)}
            />
          </Field>
          <Field label="As it would be stored">
            <Textarea rows={3} readOnly className="bg-subtle! font-mono" value={trial.data?.text ?? ""} />
          </Field>
        </div>
        {save.isSuccess && (
          <Notice kind="success">
            Saved, and in force. To remove what is stored already, purge it below.
          </Notice>
        )}
        <div>
          <Button variant="primary" disabled={!changed} busy={save.isPending} onClick={() => save.mutate()}>
            Save patterns
          </Button>
        </div>
      </div>
    </Card>
  );
}
