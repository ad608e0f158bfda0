import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Models } from "@/components/models/models";
import { adminPageContext } from "@/lib/auth/page-context";

export const metadata: Metadata = { title: "Models" };

export default async function ModelsPage(): Promise<ReactNode> {
  await adminPageContext();
  return <Models />;
}
