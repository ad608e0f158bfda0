import type { Metadata } from "next";
import type { ReactNode } from "react";
import { CatchUp } from "@/components/catch-up/catch-up";

export const metadata: Metadata = { title: "Catch up" };

export default function CatchUpPage(): ReactNode {
  return <CatchUp />;
}
