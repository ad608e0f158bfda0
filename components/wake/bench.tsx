import { Armchair } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";

export function BenchedBadge(): ReactNode {
  return <Badge icon={Armchair}>Benched</Badge>;
}
