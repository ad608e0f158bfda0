import type { ReactNode } from "react";
import type { LinkView } from "@/lib/auth/views";
import { isLocalPage } from "../local-page";
import { SecretDialog } from "../secret-dialog";

const LOCAL_ONLY =
  "This address works only on this machine. For somebody elsewhere, start Watchbill with --host and put this machine's name in the link.";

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
      caution={isLocalPage() ? LOCAL_ONLY : undefined}
      secret={location.origin + link.path}
      onClose={onClose}
    />
  );
}
