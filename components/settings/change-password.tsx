"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { type Fields, Form } from "@/components/access/form";
import { PasswordField } from "@/components/access/password-field";
import { passwordSignIn } from "@/components/access/password-sign-in";
import { api } from "@/components/data/api";
import { whileRenewingSession } from "@/components/data/leave";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";

export function ChangePassword({ name, justChanged }: { name: string; justChanged: boolean }): ReactNode {
  const change = useMutation({
    mutationFn: ({ current, password }: Fields) =>
      whileRenewingSession(async () => {
        await api("PUT", "/me/password", { current, password });
        // The change ended this session along with the others, and the page's live stream with it.
        await passwordSignIn(name, password);
        location.replace("/settings/account?changed");
      }),
  });
  return (
    <Card title="Change password" description="This signs you out of every other browser.">
      <Form
        action="Change password"
        busy={change.isPending || change.isSuccess}
        error={change.error?.message}
        beside={null}
        onSubmit={(fields) => change.mutate(fields)}
      >
        {/* For password managers, which file a password under its name. */}
        <input hidden readOnly autoComplete="username" value={name} />
        <div className="grid gap-4 sm:grid-cols-2">
          <PasswordField label="Current password" name="current" />
          <PasswordField label="New password" fresh />
        </div>
        {justChanged && change.isIdle && <Notice kind="success">Your password is changed.</Notice>}
      </Form>
    </Card>
  );
}
