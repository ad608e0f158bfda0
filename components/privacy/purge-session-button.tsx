"use client";

import { Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { PurgeDialog } from "./purge-dialog";

export function PurgeSessionButton({ sessionId }: { sessionId: string }): ReactNode {
  const router = useRouter();
  const [asking, setAsking] = useState(false);
  function close(purged: boolean): void {
    setAsking(false);
    if (purged) router.replace("/archive");
  }
  return (
    <>
      <Button
        size="sm"
        variant="ghost"
        icon={Trash2}
        aria-label="Purge session"
        title="Purge session"
        onClick={() => setAsking(true)}
      />
      {asking && <PurgeDialog title="Purge this session?" target={{ session: sessionId }} onClose={close} />}
    </>
  );
}
