import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Search } from "@/components/search/search";
import { ReadersOnly } from "@/components/shell/readers-only";

export const metadata: Metadata = { title: "Search" };

export default function SearchPage(): ReactNode {
  return (
    <ReadersOnly what="transcripts, memories and mail">
      <Search />
    </ReadersOnly>
  );
}
