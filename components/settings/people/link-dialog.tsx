import type { ReactNode } from "react";
import type { LinkView } from "@/lib/auth/views";
import { SecretDialog } from "../secret-dialog";

export function LinkDialog({
  name,
  link,
  onClose,
}: {
  name: string;
  link: LinkView;
  onClose(): void;
}): ReactNode {
  const expiry = new Date(link.expiresAt).toLocaleDateString(undefined, { dateStyle: "long" });
  return (
    <SecretDialog
      title={`Send this link to ${name}`}
      description={`Whoever opens it chooses the password. It works once, until ${expiry}.`}
      noun="link"
      secret={location.origin + link.path}
      onClose={onClose}
    />
  );
}
