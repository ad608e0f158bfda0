"use client";

import type { ReactNode } from "react";
import { api } from "@/components/data/api";
import { useMe } from "@/components/data/me";
import { useWrite } from "@/components/data/use-api";
import { Button } from "@/components/ui/button";
import { CodeBlock } from "@/components/ui/code";
import { Notice } from "@/components/ui/notice";
import type { SeatView } from "@/lib/seats/views";

/** For an agent that speaks MCP and has no hooks. */
export function SeatToken({ seat }: { seat: SeatView }): ReactNode {
  const { isAdmin } = useMe();
  const create = useWrite(() => api<{ token: string }>("POST", "/tokens", { seat: seat.id }));
  return (
    <div className="grid gap-3">
      <p className="text-muted">
        With a token of its own, an agent reads its mail and asks for its brief over MCP (streamable HTTP).
        {!isAdmin && " An admin creates the token."}
      </p>
      {create.error && <Notice kind="error">{create.error.message}</Notice>}
      {create.data ? (
        <>
          <CodeBlock
            text={`${location.origin}/api/mcp\nAuthorization: Bearer ${create.data.token}`}
            copy="the settings"
          />
          <Notice kind="info">The token is shown only this once. Keep it out of git.</Notice>
        </>
      ) : (
        isAdmin && (
          <Button className="justify-self-start" busy={create.isPending} onClick={() => create.mutate()}>
            Create its token
          </Button>
        )
      )}
    </div>
  );
}
