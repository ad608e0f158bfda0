"use client";

import { Link2, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api } from "@/components/data/api";
import { useMe } from "@/components/data/me";
import { useWrite } from "@/components/data/use-api";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Select } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { Ago } from "@/components/ui/time";
import type { LinkView, PersonView } from "@/lib/auth/views";
import { RoleOptions } from "../role-field";
import { LinkDialog } from "./link-dialog";
import { waysIn } from "./ways-in";

export function PersonRow({ person }: { person: PersonView }): ReactNode {
  const { id, name, joined, lastSignInAt } = person;
  const isMe = useMe().name === name;
  const [removing, setRemoving] = useState(false);
  const link = useWrite(() => api<LinkView>("POST", `/people/${id}/link`));
  const role = useWrite(async (role: string) => {
    await api("PATCH", `/people/${id}`, { role });
    if (isMe) location.assign("/settings");
  });
  const error = role.error ?? link.error;

  return (
    <li className="flex flex-wrap items-center gap-x-4 gap-y-2 px-4 py-2.5">
      <div className="min-w-0 flex-1 basis-56">
        <p className="flex items-center gap-2">
          <span className="truncate font-medium">{name}</span>
          {isMe && <Badge>You</Badge>}
          {!joined && <Badge tone="yellow">Invited</Badge>}
        </p>
        <p className="text-muted text-xs wrap-anywhere">
          {waysIn(person)} ·{" "}
          {lastSignInAt ? (
            <>
              signed in <Ago at={lastSignInAt} />
            </>
          ) : (
            "never signed in"
          )}
        </p>
      </div>
      <div className="flex items-center gap-1">
        <Select
          aria-label={`Role of ${name}`}
          value={role.isPending ? role.variables : person.role}
          className="mr-1 w-32"
          onChange={(event) => role.mutate(event.target.value)}
        >
          <RoleOptions />
        </Select>
        <Button
          variant="ghost"
          icon={Link2}
          busy={link.isPending}
          title="Make a one-time link for choosing a password"
          onClick={() => link.mutate()}
        >
          New link
        </Button>
        <Button
          variant="ghost"
          icon={Trash2}
          aria-label={`Remove ${name}`}
          title="Remove"
          onClick={() => setRemoving(true)}
        />
      </div>
      {error && (
        <Notice kind="error" className="basis-full">
          {error.message}
        </Notice>
      )}
      {link.data && <LinkDialog name={name} link={link.data} onClose={link.reset} />}
      {removing && (
        <ConfirmDialog
          title={`Remove ${name}?`}
          description="They are signed out at once. Their mail and audit entries stay, and tokens that they created keep working until you revoke them."
          action="Remove"
          send={() => api("DELETE", `/people/${id}`)}
          onClose={() => setRemoving(false)}
        />
      )}
    </li>
  );
}
