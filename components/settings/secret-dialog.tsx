import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { CodeBlock } from "@/components/ui/code";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";

interface SecretDialogProps {
  title: string;
  description: ReactNode;
  noun: string;
  secret: string;
  caution?: string;
  onClose(): void;
}

/** Shows a token or link the one time that it can be shown. */
export function SecretDialog({
  title,
  description,
  noun,
  secret,
  caution,
  onClose,
}: SecretDialogProps): ReactNode {
  const footer = (
    <Button variant="primary" onClick={onClose}>
      Done
    </Button>
  );
  return (
    <Dialog keepOnOutsideClick title={title} description={description} footer={footer} onClose={onClose}>
      <CodeBlock text={secret} copy={noun} className="break-all" />
      <p className="mt-2 text-muted text-xs">Copy the {noun} now: it is not shown again.</p>
      {caution && (
        <Notice kind="warning" className="mt-3">
          {caution}
        </Notice>
      )}
    </Dialog>
  );
}
