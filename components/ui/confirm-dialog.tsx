"use client";

import type { ReactNode } from "react";
import { useWrite } from "@/components/data/use-api";
import { Button } from "./button";
import { Dialog } from "./dialog";
import { Notice } from "./notice";

interface ConfirmDialogProps {
  title: string;
  description: string;
  action: string;
  send(): Promise<unknown>;
  onClose(): void;
}

/** Asks before a write that cannot be undone. */
export function ConfirmDialog({ title, description, action, send, onClose }: ConfirmDialogProps): ReactNode {
  const write = useWrite(send);
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button
        variant="danger"
        busy={write.isPending}
        onClick={() => write.mutate(undefined, { onSuccess: onClose })}
      >
        {action}
      </Button>
    </>
  );
  return (
    <Dialog title={title} description={description} footer={footer} onClose={onClose}>
      {write.error && <Notice kind="error">{write.error.message}</Notice>}
    </Dialog>
  );
}
