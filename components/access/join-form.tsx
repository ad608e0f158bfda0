"use client";

import type { ReactNode } from "react";
import { api } from "@/components/data/api";
import { EntryForm } from "./entry-form";
import { NameField } from "./name-field";
import { PasswordField } from "./password-field";

export function JoinForm({
  token,
  name,
  action,
}: {
  token: string;
  name: string;
  action: string;
}): ReactNode {
  return (
    <EntryForm
      action={action}
      destination="/"
      first={({ password }) => api("POST", "/join", { token, password })}
    >
      <NameField
        readOnly
        value={name}
        hint="You sign in with it."
        className="read-only:border-line read-only:bg-subtle"
      />
      <PasswordField fresh autoFocus />
    </EntryForm>
  );
}
