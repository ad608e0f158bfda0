import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Trends } from "@/components/trends/trends";

export const metadata: Metadata = { title: "Trends" };

export default function TrendsPage(): ReactNode {
  return <Trends />;
}
