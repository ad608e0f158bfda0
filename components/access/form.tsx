"use client";

import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { capitalise } from "@/components/ui/format";
import { Notice } from "@/components/ui/notice";
import { useScripted } from "./use-scripted";

export type Fields = Partial<Record<string, string>>;

interface FormProps {
  action: string;
  busy: boolean;
  error: string | undefined;
  /** Beside the submit button, which otherwise takes the whole width. */
  beside?: ReactNode;
  onSubmit(fields: Fields): void;
  children: ReactNode;
}

/** A form of uncontrolled fields, which keep what was typed before the page's scripts had loaded. */
export function Form({ action, busy, error, beside, onSubmit, children }: FormProps): ReactNode {
  const scripted = useScripted();
  return (
    <form
      method="post"
      className="grid gap-4"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit(Object.fromEntries(new FormData(event.currentTarget)) as Fields);
      }}
    >
      {children}
      {error && <Notice kind="error">{capitalise(error)}</Notice>}
      <div className={beside === undefined ? "mt-1 grid" : "mt-1 flex items-center justify-end gap-2"}>
        {beside}
        <Button type="submit" variant="primary" busy={busy} disabled={!scripted}>
          {action}
        </Button>
      </div>
    </form>
  );
}
