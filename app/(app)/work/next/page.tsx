import type { Metadata } from "next";
import type { ReactNode } from "react";
import { NextWork } from "@/components/work/next-work";

export const metadata: Metadata = { title: "Next work" };

export default function NextWorkPage(): ReactNode {
  return <NextWork />;
}
