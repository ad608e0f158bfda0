import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";

interface InlineFormProps {
  label: string;
  hint?: string;
  error?: string;
  action: string;
  disabled: boolean;
  busy?: boolean;
  onSubmit(): void;
  /** One Input or Select. */
  children: ReactNode;
}

/** A field with its button beside it. */
export function InlineForm({
  label,
  hint,
  error,
  action,
  disabled,
  busy,
  onSubmit,
  children,
}: InlineFormProps): ReactNode {
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      <Field label={label} hint={hint} error={error}>
        <div className="flex gap-2">
          {children}
          <Button type="submit" disabled={disabled} busy={busy}>
            {action}
          </Button>
        </div>
      </Field>
    </form>
  );
}
