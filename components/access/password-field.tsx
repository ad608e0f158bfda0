"use client";

import { Eye, EyeOff } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Field, Input } from "@/components/ui/field";
import { MAX_PASSWORD_LENGTH, MIN_PASSWORD_LENGTH } from "@/lib/auth/password-limits";

interface PasswordFieldProps {
  label?: string;
  name?: string;
  /** A password being chosen, rather than one being proved. */
  fresh?: boolean;
  autoFocus?: boolean;
}

export function PasswordField({
  label = "Password",
  name = "password",
  fresh,
  autoFocus,
}: PasswordFieldProps): ReactNode {
  const [shown, setShown] = useState(false);
  return (
    <Field label={label} hint={fresh && `At least ${MIN_PASSWORD_LENGTH} characters.`}>
      <div className="relative">
        <Input
          required
          name={name}
          type={shown ? "text" : "password"}
          autoFocus={autoFocus}
          autoComplete={fresh ? "new-password" : "current-password"}
          autoCapitalize="none"
          spellCheck={false}
          minLength={fresh ? MIN_PASSWORD_LENGTH : undefined}
          maxLength={MAX_PASSWORD_LENGTH}
          className="pr-9"
        />
        <Button
          variant="ghost"
          size="sm"
          icon={shown ? EyeOff : Eye}
          aria-label={shown ? "Hide what you type" : "Show what you type"}
          className="absolute top-0.5 right-0.5"
          onClick={() => setShown(!shown)}
        />
      </div>
    </Field>
  );
}
