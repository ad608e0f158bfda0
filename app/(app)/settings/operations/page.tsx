import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Operations } from "@/components/operations/operations";
import { adminPageContext } from "@/lib/auth/page-context";

export const metadata: Metadata = { title: "Operations" };

export default async function OperationsPage(): Promise<ReactNode> {
  await adminPageContext();
  return <Operations />;
}
