import type { Metadata } from "next";
import type { ReactNode } from "react";
import { AuditLog } from "@/components/settings/audit-log";
import { AuditRetention } from "@/components/settings/audit-retention";
import { getAuditRetention } from "@/lib/audit/retention";
import { adminPageContext } from "@/lib/auth/page-context";

export const metadata: Metadata = { title: "Audit log" };

export default async function AuditPage(): Promise<ReactNode> {
  const retention = await getAuditRetention(await adminPageContext(), {});
  return (
    <>
      <AuditLog />
      <AuditRetention initial={retention} />
    </>
  );
}
