"use client";

import { type ReactNode, useState } from "react";
import { api } from "@/components/data/api";
import { useWrite } from "@/components/data/use-api";
import { Button } from "@/components/ui/button";
import { Field, Input } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import type { EndpointView, ModelKind, ModelTest } from "@/lib/models/views";

const EXAMPLES: Record<ModelKind, string> = { embeddings: "nomic-embed-text", chat: "llama3.2" };
const PLAIN_TEXT = { autoComplete: "off", autoCapitalize: "off", spellCheck: false } as const;

export function EndpointForm({ kind, endpoint }: { kind: ModelKind; endpoint: EndpointView }): ReactNode {
  const [edits, setEdits] = useState<{ url?: string; model?: string; key?: string }>({});
  const { url = endpoint.url ?? "", model = endpoint.model ?? "", key = "" } = edits;
  const input = { url, model, key: key || undefined };
  const path = `/models/${kind}`;
  const save = useWrite(() => api("PUT", path, input));
  const test = useWrite(() => api<ModelTest>("POST", `${path}/test`, input));
  const remove = useWrite(() => api("DELETE", path));
  const error = save.error ?? test.error ?? remove.error;
  const keepsKey = endpoint.hasKey && url === endpoint.url;

  function forgetResults(): void {
    for (const write of [save, test, remove]) write.reset();
  }
  function edit(change: typeof edits): void {
    forgetResults();
    setEdits({ ...edits, ...change });
  }
  function store(write: typeof save): void {
    forgetResults();
    write.mutate(undefined, { onSuccess: () => setEdits({}) });
  }

  return (
    <form
      className="grid gap-3"
      onSubmit={(event) => {
        event.preventDefault();
        store(save);
      }}
    >
      <div className="grid gap-3 sm:grid-cols-2">
        <div className="sm:col-span-2">
          <Field label="Address" hint="Any OpenAI-compatible server, such as Ollama, llama.cpp or LM Studio.">
            <Input
              {...PLAIN_TEXT}
              type="url"
              required
              placeholder="http://localhost:11434/v1"
              value={url}
              onChange={(event) => edit({ url: event.target.value })}
            />
          </Field>
        </div>
        <Field label="Model">
          <Input
            {...PLAIN_TEXT}
            required
            placeholder={EXAMPLES[kind]}
            value={model}
            onChange={(event) => edit({ model: event.target.value })}
          />
        </Field>
        <Field
          label="API key"
          hint={
            keepsKey
              ? "A key is set. Leave this empty to keep it."
              : "Optional. Stored encrypted and never shown."
          }
        >
          <Input
            type="password"
            autoComplete="new-password"
            value={key}
            onChange={(event) => edit({ key: event.target.value })}
          />
        </Field>
      </div>
      {error && <Notice kind="error">{error.message}</Notice>}
      {test.data && <Notice kind={test.data.ok ? "success" : "error"}>{test.data.message}</Notice>}
      <div className="flex flex-wrap items-center gap-2">
        <Button
          type="submit"
          variant="primary"
          busy={save.isPending}
          disabled={Object.keys(edits).length === 0}
        >
          Save
        </Button>
        <Button
          busy={test.isPending}
          onClick={(event) => {
            forgetResults();
            if (event.currentTarget.form?.reportValidity()) test.mutate();
          }}
        >
          Test
        </Button>
        {endpoint.source === "environment" && (
          <p className="text-muted">Set by the server's environment. Saving here takes its place.</p>
        )}
        {endpoint.source === "settings" && (
          <Button variant="danger" className="ml-auto" busy={remove.isPending} onClick={() => store(remove)}>
            Remove
          </Button>
        )}
      </div>
    </form>
  );
}
