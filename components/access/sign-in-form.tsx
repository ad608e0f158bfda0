"use client";

import { signIn } from "next-auth/react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { EntryForm } from "./entry-form";
import { NameField } from "./name-field";
import { PasswordField } from "./password-field";
import { useScripted } from "./use-scripted";

interface SignInFormProps {
  next: string;
  withGithub: boolean;
  /** next-auth's code for the failure that led back to this page. */
  refusal: string | undefined;
}

export function SignInForm({ next, withGithub, refusal }: SignInFormProps): ReactNode {
  const scripted = useScripted();
  return (
    <div className="grid gap-4">
      {refusal && (
        <Notice kind="error">
          {refusal === "AccessDenied"
            ? "That GitHub account has not been invited. Ask an admin to add its login."
            : "Signing in did not finish. Try again; the server's log has the cause."}
        </Notice>
      )}
      <EntryForm action="Sign in" destination={next}>
        <NameField autoFocus />
        <PasswordField />
      </EntryForm>
      {withGithub && (
        <>
          <p className="flex items-center gap-3 text-muted text-xs before:flex-1 before:border-line before:border-t after:flex-1 after:border-line after:border-t">
            or
          </p>
          <Button disabled={!scripted} onClick={() => signIn("github", { redirectTo: next })}>
            Sign in with GitHub
          </Button>
        </>
      )}
    </div>
  );
}
