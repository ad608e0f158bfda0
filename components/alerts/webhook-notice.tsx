"use client";

import type { ReactNode } from "react";
import { useMe } from "@/components/data/me";
import { ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";

export function WebhookNotice({ fault }: { fault: string }): ReactNode {
  const { isAdmin } = useMe();
  const settings = (
    <ButtonLink size="sm" href="/settings/alerts">
      Open settings
    </ButtonLink>
  );
  return (
    <Notice kind="warning" className="mb-3" action={isAdmin && settings}>
      Alerts are not getting through. {fault} {!isAdmin && "An admin can check its address."}
    </Notice>
  );
}
