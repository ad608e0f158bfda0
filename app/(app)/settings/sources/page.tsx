import type { Metadata } from "next";
import type { ReactNode } from "react";
import { WatchedFolders } from "@/components/sources/watched-folders";
import { adminPageContext } from "@/lib/auth/page-context";

export const metadata: Metadata = { title: "Sources" };

export default async function SourcesPage(): Promise<ReactNode> {
  await adminPageContext();
  return <WatchedFolders />;
}
