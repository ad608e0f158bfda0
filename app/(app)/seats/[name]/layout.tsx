import type { Metadata } from "next";
import { cache, type ReactNode } from "react";
import { SeatProvider } from "@/components/seat/seat-context";
import { SeatHeader } from "@/components/seat/seat-header";
import { getSeat } from "@/lib/seats/roster";
import { loadForPage } from "../../page-data";

type Props = { params: Promise<{ name: string }>; children: ReactNode };

const loadSeat = cache((segment: string) => loadForPage(segment, (ctx, name) => getSeat(ctx, { name })));

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return { title: (await loadSeat((await params).name)).name };
}

export default async function SeatLayout({ params, children }: Props): Promise<ReactNode> {
  return (
    <SeatProvider initial={await loadSeat((await params).name)}>
      <SeatHeader />
      {children}
    </SeatProvider>
  );
}
