import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Privacy } from "@/components/privacy/privacy";
import { adminPageContext } from "@/lib/auth/page-context";

export const metadata: Metadata = { title: "Privacy" };

export default async function PrivacyPage(): Promise<ReactNode> {
  await adminPageContext();
  return <Privacy />;
}
