import type { ReactNode } from "react";
import { ActionList } from "@/components/actions/action-list";
import { CheckpointList } from "@/components/actions/checkpoint-list";
import { ReadersOnly } from "@/components/shell/readers-only";

export default function ActionsPage(): ReactNode {
  return (
    <div className="grid items-start gap-3 lg:grid-cols-2">
      <ActionList />
      <ReadersOnly what="checkpoints">
        <CheckpointList />
      </ReadersOnly>
    </div>
  );
}
