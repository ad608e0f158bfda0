import type { Metadata } from "next";
import type { ReactNode } from "react";
import { SessionList } from "@/components/sessions/session-list";
import { PageHeader } from "@/components/ui/page-header";

export const metadata: Metadata = { title: "Archive" };

export default function ArchivePage(): ReactNode {
  return (
    <>
      <PageHeader title="Archive" summary="Every session, the most recently active first." />
      <SessionList />
    </>
  );
}
