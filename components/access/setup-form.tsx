"use client";

import type { ReactNode } from "react";
import { api } from "@/components/data/api";
import { EntryForm } from "./entry-form";
import { NameField } from "./name-field";
import { PasswordField } from "./password-field";

export function SetupForm({ token }: { token: string }): ReactNode {
  return (
    <EntryForm
      action="Create admin"
      destination="/welcome"
      first={(fields) => api("POST", "/setup", { ...fields, token })}
    >
      <NameField autoFocus hint="You sign in with it, and agents see it on your mail." />
      <PasswordField fresh />
    </EntryForm>
  );
}
