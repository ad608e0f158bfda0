import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Lanes } from "@/components/work/lanes";

export const metadata: Metadata = { title: "Work" };

export default function WorkPage(): ReactNode {
  return <Lanes />;
}
