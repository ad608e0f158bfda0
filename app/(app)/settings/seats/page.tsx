import type { Metadata } from "next";
import type { ReactNode } from "react";
import { SeatDirectory } from "@/components/settings/seats/directory";
import { adminPageContext } from "@/lib/auth/page-context";

export const metadata: Metadata = { title: "Seats" };

export default async function SeatsPage(): Promise<ReactNode> {
  await adminPageContext();
  return <SeatDirectory />;
}
