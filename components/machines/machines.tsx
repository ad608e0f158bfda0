"use client";

import { Laptop, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useMe } from "@/components/data/me";
import { useApi } from "@/components/data/use-api";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Code } from "@/components/ui/code";
import { EmptyState, Loaded } from "@/components/ui/states";
import type { MachineList } from "@/lib/machines/views";
import { AddMachineDialog } from "./add-machine-dialog";
import { MachineRow } from "./machine-row";

/** A heartbeat that says nothing new announces nothing, and nor does one that fails to come. */
const REFRESH_MS = 10_000;

export function Machines(): ReactNode {
  const { isAdmin } = useMe();
  const query = useApi<MachineList>(
    "/machines",
    { topics: ["machines", "settings", "sources"] },
    { refetchInterval: REFRESH_MS },
  );
  const [adding, setAdding] = useState(false);
  const add = isAdmin && (
    <Button variant="primary" icon={Plus} onClick={() => setAdding(true)}>
      Add a machine
    </Button>
  );
  const alone = query.data?.machines.every(({ role }) => role === "server");
  return (
    <Card
      flush
      title="Machines"
      description="Where your agents run, and how well each keeps up."
      actions={alone === false && add}
    >
      <Loaded query={query}>
        {({ machines, version }) => (
          <ul className="divide-y">
            {machines.map((machine) => (
              <MachineRow key={machine.name} machine={machine} serverVersion={version} />
            ))}
          </ul>
        )}
      </Loaded>
      {alone && (
        <div className="border-t">
          <EmptyState icon={Laptop} title="No other machine reports here yet" action={add}>
            Run <Code>watchbill collect</Code> wherever else agents work. It uploads their transcripts,
            redacted, and carries out their actions, without opening a port.
            {!isAdmin && " Ask an admin for a code to enrol with."}
          </EmptyState>
        </div>
      )}
      {adding && <AddMachineDialog onClose={() => setAdding(false)} />}
    </Card>
  );
}
