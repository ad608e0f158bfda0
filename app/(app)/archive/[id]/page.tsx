import type { Metadata } from "next";
import type { ReactNode } from "react";
import { SessionPage } from "@/components/sessions/session-page";
import { getSession } from "@/lib/sessions/list";
import { loadForPage } from "../../page-data";

// The session's own title would put transcript text into the browser's history.
export const metadata: Metadata = { title: "Transcript" };

export default async function TranscriptPage({
  params,
}: {
  params: Promise<{ id: string }>;
}): Promise<ReactNode> {
  const session = await loadForPage((await params).id, (ctx, id) => getSession(ctx, { id }));
  return <SessionPage key={session.id} initial={session} />;
}
