"use client";

import type { ReactNode } from "react";
import { type Fields, Form } from "@/components/access/form";
import { NameField } from "@/components/access/name-field";
import { api } from "@/components/data/api";
import { useWrite } from "@/components/data/use-api";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field, Input } from "@/components/ui/field";
import type { InvitationView } from "@/lib/auth/views";
import { RoleField } from "../role-field";
import { LinkDialog } from "./link-dialog";

export function InviteDialog({ withGithub, onClose }: { withGithub: boolean; onClose(): void }): ReactNode {
  const invite = useWrite(({ name, role, githubLogin }: Fields) =>
    api<InvitationView>("POST", "/people", { name, role, githubLogin: githubLogin?.trim() || undefined }),
  );
  if (invite.data?.link)
    return <LinkDialog name={invite.data.person.name} link={invite.data.link} onClose={onClose} />;
  return (
    <Dialog
      keepOnOutsideClick
      title="Invite a person"
      description="Watchbill sends no email. You get a one-time link to pass on."
      onClose={onClose}
    >
      <Form
        action="Invite"
        busy={invite.isPending}
        error={invite.error?.message}
        beside={<Button onClick={onClose}>Cancel</Button>}
        onSubmit={(fields) => invite.mutate(fields, { onSuccess: ({ link }) => link ?? onClose() })}
      >
        <NameField autoComplete="off" hint="They sign in with it, and agents see it on their mail." />
        <RoleField />
        {withGithub && (
          <Field
            label="GitHub login (optional)"
            hint="With a login, they sign in with GitHub and need no link."
          >
            <Input
              name="githubLogin"
              maxLength={64}
              autoComplete="off"
              autoCapitalize="none"
              spellCheck={false}
            />
          </Field>
        )}
      </Form>
    </Dialog>
  );
}
