"use client";

import clsx from "clsx";
import { Bot, Laptop, SquareTerminal } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api } from "@/components/data/api";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { capitalise } from "@/components/ui/format";
import { Ago } from "@/components/ui/time";
import type { TokenView } from "@/lib/auth/views";

const ICONS = { script: SquareTerminal, seat: Bot, machine: Laptop };

export function TokenRow({ token }: { token: TokenView }): ReactNode {
  const { id, label, kind, lastUsedAt, revokedAt } = token;
  const [revoking, setRevoking] = useState(false);
  const actsFor = token.seat ?? token.host;
  return (
    <li className="flex items-center gap-4 px-4 py-2.5">
      <div className="min-w-0 flex-1">
        <p className="flex items-center gap-2">
          <span className={clsx("truncate font-medium", revokedAt && "text-muted line-through")}>
            {label}
          </span>
          <Badge icon={ICONS[kind]}>{capitalise(token.role ?? kind)}</Badge>
        </p>
        <p className="mt-0.5 flex flex-wrap gap-x-4 text-muted text-xs wrap-anywhere">
          <span className="font-mono">{token.prefix}…</span>
          {actsFor && actsFor !== label && <span>For {actsFor}</span>}
          <span>
            {lastUsedAt ? (
              <>
                Used <Ago at={lastUsedAt} />
              </>
            ) : (
              "Never used"
            )}
          </span>
          <span>
            Created <Ago at={token.createdAt} /> by {token.createdBy}
          </span>
        </p>
      </div>
      {revokedAt ? (
        <p className="text-right text-muted text-xs">
          Revoked <Ago at={revokedAt} />
        </p>
      ) : (
        <Button size="sm" aria-label={`Revoke ${label}`} onClick={() => setRevoking(true)}>
          Revoke
        </Button>
      )}
      {revoking && (
        <ConfirmDialog
          title={`Revoke ${label}?`}
          description="Whatever uses this token is refused from its next request on. This cannot be undone."
          action="Revoke token"
          send={() => api("DELETE", `/tokens/${id}`)}
          onClose={() => setRevoking(false)}
        />
      )}
    </li>
  );
}
