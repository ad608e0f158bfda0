"use client";

import { type FormEvent, type ReactNode, useId } from "react";
import { useWrite } from "@/components/data/use-api";
import { Button } from "./button";
import { Dialog } from "./dialog";
import { Notice } from "./notice";

interface FormDialogProps {
  title: string;
  description: string;
  action: string;
  danger?: boolean;
  disabled?: boolean;
  send(form: FormData): Promise<unknown>;
  onClose(): void;
  children: ReactNode;
}

/** A few fields and one write, which closes it. A refusal is shown with the fields as they were. */
export function FormDialog({
  action,
  danger,
  disabled,
  send,
  children,
  ...dialog
}: FormDialogProps): ReactNode {
  const formId = useId();
  const write = useWrite(send);
  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    write.mutate(new FormData(event.currentTarget), { onSuccess: dialog.onClose });
  }
  const footer = (
    <>
      <Button onClick={dialog.onClose}>Cancel</Button>
      <Button
        type="submit"
        form={formId}
        variant={danger ? "danger" : "primary"}
        disabled={disabled}
        busy={write.isPending}
      >
        {action}
      </Button>
    </>
  );
  return (
    <Dialog keepOnOutsideClick {...dialog} footer={footer}>
      <form id={formId} onSubmit={submit} className="grid gap-4">
        {children}
        {write.error && <Notice kind="error">{write.error.message}</Notice>}
      </form>
    </Dialog>
  );
}
