"use client";

import clsx from "clsx";
import { ChevronDown } from "lucide-react";
import { type ComponentProps, createContext, type ReactNode, use, useId } from "react";

const ControlContext = createContext<{ id?: string; "aria-describedby"?: string; "aria-invalid"?: boolean }>(
  {},
);

interface FieldProps {
  label: string;
  hint?: ReactNode;
  error?: string | null;
  children: ReactNode;
}

/** Labels the one Input, Textarea or Select inside it. */
export function Field({ label, hint, error, children }: FieldProps): ReactNode {
  const id = useId();
  const note = error || hint;
  const noteId = note ? `${id}-note` : undefined;
  return (
    <div className="grid min-w-0 content-start gap-1.5">
      <label htmlFor={id} className="font-medium">
        {label}
      </label>
      <ControlContext value={{ id, "aria-describedby": noteId, "aria-invalid": Boolean(error) }}>
        {children}
      </ControlContext>
      {note && (
        <p id={noteId} className={clsx("text-xs", error ? "text-red" : "text-muted")}>
          {note}
        </p>
      )}
    </div>
  );
}

// A phone zooms in on a field whose text is under 16 pixels.
const CONTROL =
  "w-full min-w-0 rounded-md border border-line-strong bg-surface px-2.5 text-ink text-lg placeholder:text-muted disabled:opacity-50 aria-invalid:border-red sm:text-sm";

export function Input({ className, ...rest }: ComponentProps<"input">): ReactNode {
  return <input className={clsx(CONTROL, "h-8", className)} {...use(ControlContext)} {...rest} />;
}

export function Textarea({ className, ...rest }: ComponentProps<"textarea">): ReactNode {
  return <textarea className={clsx(CONTROL, "py-1.5", className)} {...use(ControlContext)} {...rest} />;
}

export function Select({ className, ...rest }: ComponentProps<"select">): ReactNode {
  return (
    <span className={clsx("relative block min-w-0", className)}>
      <select
        className={clsx(CONTROL, "h-8 appearance-none truncate pr-8")}
        {...use(ControlContext)}
        {...rest}
      />
      <ChevronDown aria-hidden className="pointer-events-none absolute top-2 right-2 size-4 text-muted" />
    </span>
  );
}
