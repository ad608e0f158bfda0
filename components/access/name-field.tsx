import type { ComponentProps, ReactNode } from "react";
import { Field, Input } from "@/components/ui/field";

export function NameField({ hint, ...input }: { hint?: string } & ComponentProps<"input">): ReactNode {
  return (
    <Field label="Name" hint={hint}>
      <Input
        required
        name="name"
        maxLength={64}
        autoComplete="username"
        autoCapitalize="none"
        spellCheck={false}
        {...input}
      />
    </Field>
  );
}
