"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { type Fields, Form } from "./form";
import { passwordSignIn } from "./password-sign-in";

interface EntryFormProps {
  action: string;
  destination: string;
  /** What has to succeed before the name and password will work. */
  first?(fields: Fields): Promise<unknown>;
  children: ReactNode;
}

/** Signs in with its name and password fields, and leaves for `destination`. */
export function EntryForm({ action, destination, first, children }: EntryFormProps): ReactNode {
  const entry = useMutation({
    async mutationFn(fields: Fields) {
      await first?.(fields);
      await passwordSignIn(fields.name, fields.password);
      // A full load, so that nothing drawn for a visitor is kept.
      location.replace(destination);
    },
  });
  return (
    <Form
      action={action}
      busy={entry.isPending || entry.isSuccess}
      error={entry.error?.message}
      onSubmit={(fields) => entry.mutate(fields)}
    >
      {children}
    </Form>
  );
}
