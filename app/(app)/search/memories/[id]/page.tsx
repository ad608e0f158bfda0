import type { Metadata } from "next";
import type { ReactNode } from "react";
import { FoundMemory } from "@/components/search/found-memory";
import { ReadersOnly } from "@/components/shell/readers-only";

export const metadata: Metadata = { title: "Memory" };

export default async function MemoryPage({
  params,
}: {
  params: Promise<{ id: string }>;
}): Promise<ReactNode> {
  return (
    <ReadersOnly what="memories">
      <FoundMemory id={(await params).id} />
    </ReadersOnly>
  );
}
