import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Graph } from "@/components/work/graph/graph";

export const metadata: Metadata = { title: "Work graph" };

export default function GraphPage(): ReactNode {
  return <Graph />;
}
