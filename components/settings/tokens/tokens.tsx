"use client";

import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { wroteLately } from "@/components/data/own-writes";
import { usePagedApi } from "@/components/data/use-api";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Loaded, LoadMore } from "@/components/ui/states";
import { Steady } from "@/components/ui/steady";
import type { TokenView } from "@/lib/auth/views";
import { CreateTokenDialog } from "./create-token-dialog";
import { TokenRow } from "./token-row";

export function Tokens(): ReactNode {
  const list = usePagedApi<TokenView>("/tokens", "tokens", { topics: ["settings"] });
  const [creating, setCreating] = useState(false);
  const create = (
    <Button variant="primary" icon={Plus} onClick={() => setCreating(true)}>
      New token
    </Button>
  );
  return (
    <Card
      flush
      title="Tokens"
      description="For scripts, agents and machines. Watchbill makes two for this machine's own commands."
      actions={create}
    >
      <Loaded query={list}>
        {(tokens) => (
          <Steady items={tokens} expected={wroteLately}>
            {(rows) => (
              <ul className="divide-y">
                {rows.map((token) => (
                  <TokenRow key={token.id} token={token} />
                ))}
              </ul>
            )}
          </Steady>
        )}
      </Loaded>
      <LoadMore list={list} />
      {creating && <CreateTokenDialog onClose={() => setCreating(false)} />}
    </Card>
  );
}
