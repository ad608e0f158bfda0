import type { ReactNode } from "react";
import { Memories } from "@/components/memory/memories";
import { ReadersOnly } from "@/components/shell/readers-only";

export default function MemoriesPage(): ReactNode {
  return (
    <ReadersOnly what="memories">
      <Memories />
    </ReadersOnly>
  );
}
