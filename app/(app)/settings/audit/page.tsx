import type { Metadata } from "next";
import type { ReactNode } from "react";
import { AuditLog } from "@/components/settings/audit-log";
import { adminPageContext } from "@/lib/auth/page-context";

export const metadata: Metadata = { title: "Audit log" };

export default async function AuditPage(): Promise<ReactNode> {
  await adminPageContext();
  return <AuditLog />;
}
