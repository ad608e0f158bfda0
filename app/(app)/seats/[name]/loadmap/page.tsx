import type { ReactNode } from "react";
import { SeatLoadMap } from "@/components/loadmap/seat-load-map";
import { ReadersOnly } from "@/components/shell/readers-only";

export default function LoadMapPage(): ReactNode {
  return (
    <ReadersOnly what="a load map">
      <SeatLoadMap />
    </ReadersOnly>
  );
}
