import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Tokens } from "@/components/settings/tokens/tokens";
import { adminPageContext } from "@/lib/auth/page-context";

export const metadata: Metadata = { title: "Tokens" };

export default async function TokensPage(): Promise<ReactNode> {
  await adminPageContext();
  return <Tokens />;
}
