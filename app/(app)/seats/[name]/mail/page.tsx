import type { ReactNode } from "react";
import { Mailbox } from "@/components/mail/mailbox";
import { ReadersOnly } from "@/components/shell/readers-only";

export default function MailPage(): ReactNode {
  return (
    <ReadersOnly what="mail">
      <Mailbox />
    </ReadersOnly>
  );
}
