import type { Metadata } from "next";
import type { ReactNode } from "react";
import { loadForPage } from "@/app/(app)/page-data";
import { CompactionPage } from "@/components/compactions/compaction-page";
import { ReadersOnly } from "@/components/shell/readers-only";
import { getSession } from "@/lib/sessions/list";

export const metadata: Metadata = { title: "Compaction" };

export default async function Page({
  params,
}: {
  params: Promise<{ id: string; index: string }>;
}): Promise<ReactNode> {
  const { id, index } = await params;
  const session = await loadForPage(id, (ctx, key) => getSession(ctx, { id: key }));
  return (
    <ReadersOnly what="transcripts">
      <CompactionPage session={session} index={index} />
    </ReadersOnly>
  );
}
