"use client";

import { Terminal } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api } from "@/components/data/api";
import { useWrite } from "@/components/data/use-api";
import { Button } from "@/components/ui/button";
import { Field, Input } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";

const HINT =
  "A classic token needs the repo scope for private repositories. It is stored encrypted and never shown.";

/** `overrides` says that a token connected here takes the place of GITHUB_TOKEN. */
export function TokenForm({ overrides }: { overrides: boolean }): ReactNode {
  const [token, setToken] = useState("");
  const connect = useWrite((input: { token: string } | { useGh: true }) => api("PUT", "/github", input));
  const askingGh = connect.isPending && "useGh" in connect.variables;
  return (
    <form
      className="grid gap-3"
      onSubmit={(event) => {
        event.preventDefault();
        connect.mutate({ token }, { onSuccess: () => setToken("") });
      }}
    >
      <Field label="GitHub token" hint={overrides ? `${HINT} It replaces GITHUB_TOKEN.` : HINT}>
        <Input
          type="password"
          autoComplete="off"
          spellCheck={false}
          required
          value={token}
          onChange={(event) => setToken(event.target.value)}
        />
      </Field>
      {connect.error && <Notice kind="error">{connect.error.message}</Notice>}
      <div className="flex flex-wrap gap-2">
        <Button type="submit" busy={connect.isPending && !askingGh} disabled={askingGh}>
          Connect
        </Button>
        <Button
          icon={Terminal}
          busy={askingGh}
          disabled={connect.isPending}
          onClick={() => connect.mutate({ useGh: true })}
        >
          Use the gh CLI's token
        </Button>
      </div>
    </form>
  );
}
