"use client";

import type { ReactNode } from "react";
import { type Fields, Form } from "@/components/access/form";
import { api } from "@/components/data/api";
import { useWrite } from "@/components/data/use-api";
import { isLocalPage } from "@/components/settings/local-page";
import { SecretDialog } from "@/components/settings/secret-dialog";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field, Input } from "@/components/ui/field";
import { formatClock } from "@/components/ui/format";
import type { CodeView } from "@/lib/machines/views";
import { collectCommand, replacementWarning } from "@/lib/machines/wording";

const LOCAL_ONLY =
  "This address works only on this machine. Put the server behind an HTTPS proxy, and use its address in the command.";

export function AddMachineDialog({ onClose }: { onClose(): void }): ReactNode {
  const create = useWrite(({ name }: Fields) =>
    api<CodeView>("POST", "/machines/codes", { name: name?.trim() || undefined }),
  );
  if (create.data) {
    const { code, name, replaces, expiresAt } = create.data;
    const cautions = [name && replaces && replacementWarning(name), isLocalPage() && LOCAL_ONLY];
    return (
      <SecretDialog
        title={`Run this on ${name ?? "the machine"}`}
        description={`It needs Watchbill, and works once, until ${formatClock(expiresAt)}.`}
        noun="command"
        secret={collectCommand(location.origin, code)}
        caution={cautions.filter(Boolean).join(" ")}
        onClose={onClose}
      />
    );
  }
  return (
    <Dialog
      keepOnOutsideClick
      title="Add a machine"
      description="You get a command to run there, with a one-time code."
      onClose={onClose}
    >
      <Form
        action="Make a code"
        busy={create.isPending}
        error={create.error?.message}
        beside={<Button onClick={onClose}>Cancel</Button>}
        onSubmit={(fields) => create.mutate(fields)}
      >
        <Field
          label="Name (optional)"
          hint="Without one, its hostname is used. To enrol a machine again, give the name that it has."
        >
          <Input
            name="name"
            maxLength={80}
            autoComplete="off"
            autoCapitalize="none"
            placeholder="build-box"
          />
        </Field>
      </Form>
    </Dialog>
  );
}
