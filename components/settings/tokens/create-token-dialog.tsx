"use client";

import { type ReactNode, useState } from "react";
import { type Fields, Form } from "@/components/access/form";
import { api } from "@/components/data/api";
import { useWrite } from "@/components/data/use-api";
import { Button } from "@/components/ui/button";
import { Code } from "@/components/ui/code";
import { Dialog } from "@/components/ui/dialog";
import { Field, Input, Select } from "@/components/ui/field";
import type { TokenView } from "@/lib/auth/views";
import { RoleField } from "../role-field";
import { SecretDialog } from "../secret-dialog";

type Kind = TokenView["kind"];

const GRANT_FIELD: Record<Kind, ReactNode> = {
  script: <RoleField />,
  seat: (
    <Field key="seat" label="Seat" hint="Its name on the Team page. The token acts as that seat only.">
      <Input required name="seat" maxLength={200} autoComplete="off" autoCapitalize="none" />
    </Field>
  ),
  machine: (
    <Field key="host" label="Host" hint="The machine's name. The token acts for the seats on that machine.">
      <Input required name="host" maxLength={80} autoComplete="off" autoCapitalize="none" />
    </Field>
  ),
};

export function CreateTokenDialog({ onClose }: { onClose(): void }): ReactNode {
  const [kind, setKind] = useState<Kind>("script");
  const create = useWrite(({ label, ...grant }: Fields) =>
    api<{ token: string }>("POST", "/tokens", { ...grant, label: label?.trim() || undefined }),
  );
  if (create.data) {
    const usage = (
      <>
        Send it as <Code>Authorization: Bearer</Code>, or set <Code>WATCHBILL_TOKEN</Code>.
      </>
    );
    return (
      <SecretDialog
        title="Token created"
        description={usage}
        noun="token"
        secret={create.data.token}
        onClose={onClose}
      />
    );
  }
  return (
    <Dialog
      keepOnOutsideClick
      title="Create a token"
      description="It works until you revoke it."
      onClose={onClose}
    >
      <Form
        action="Create token"
        busy={create.isPending}
        error={create.error?.message}
        beside={<Button onClick={onClose}>Cancel</Button>}
        onSubmit={(fields) => create.mutate(fields)}
      >
        <Field
          label="Label (optional)"
          hint="Tells it apart in this list. A script also signs its mail with it."
        >
          <Input name="label" maxLength={80} autoComplete="off" placeholder="nightly report" />
        </Field>
        <Field label="Used by">
          <Select value={kind} onChange={(event) => setKind(event.target.value as Kind)}>
            <option value="script">A script</option>
            <option value="seat">One agent's seat</option>
            <option value="machine">A machine that runs agents</option>
          </Select>
        </Field>
        {GRANT_FIELD[kind]}
      </Form>
    </Dialog>
  );
}
