import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Mail } from "@/components/mail/mail";
import { ReadersOnly } from "@/components/shell/readers-only";

export const metadata: Metadata = { title: "Mail" };

export default function MailPage(): ReactNode {
  return (
    <ReadersOnly what="mail">
      <Mail />
    </ReadersOnly>
  );
}
