"use client";

import { X } from "lucide-react";
import { type ReactNode, useId, useState } from "react";
import { InlineForm } from "@/components/privacy/inline-form";
import { StateText } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Input } from "@/components/ui/field";
import type { SeatLoadMap } from "@/lib/loadmap/views";
import { describeProof, PROOF_LOOKS } from "./looks";
import type { Requiring } from "./use-requiring";

type Required = SeatLoadMap["required"][number];

const PROBLEMS: Record<NonNullable<Required["problem"]>, string> = {
  missing: "There is no such file on the agent's machine.",
  outside: "It is a link to a file that a seat cannot require.",
  unreadable: "It is not a file that the agent's user can read.",
};

function Row({
  file: { name, problem, proof },
  requiring,
}: {
  file: Required;
  requiring: Requiring | null;
}): ReactNode {
  return (
    <li className="flex items-start gap-2 px-4 py-2.5">
      <div className="grid min-w-0 flex-1 gap-1">
        <p className="font-mono wrap-anywhere">{name}</p>
        <p className="text-xs">
          {problem ? (
            <span className="text-red">{PROBLEMS[problem]}</span>
          ) : (
            <>
              <StateText look={PROOF_LOOKS[proof.state]} />
              <span className="mt-0.5 block text-muted">
                {describeProof(proof)}
                {proof.state === "not-seen" && " Recover hands it over now."}
              </span>
            </>
          )}
        </p>
      </div>
      {requiring && (
        <Button
          variant="ghost"
          size="sm"
          icon={X}
          aria-label={`Stop requiring ${name}`}
          disabled={requiring.busy}
          onClick={() => requiring.remove(name)}
        />
      )}
    </li>
  );
}

export function RequiredFiles({
  data: { required, map },
  requiring,
}: {
  data: SeatLoadMap;
  requiring: Requiring | null;
}): ReactNode {
  const [name, setName] = useState("");
  const listId = useId();
  const suggested = (map?.files ?? [])
    .filter(
      ({ label, afterCompaction, kind }) => !afterCompaction && kind !== "skill" && !/^[~/]/.test(label),
    )
    .slice(0, 100);
  return (
    <Card
      flush
      title="Required files"
      description="The hook hands these over at start and after each compaction."
    >
      {required.length === 0 && (
        <p className="px-4 py-3 text-muted">
          None yet. {requiring ? "Add what this seat must read before it works." : "An admin can add them."}
        </p>
      )}
      <ul className="divide-y">
        {required.map((file) => (
          <Row key={file.name} file={file} requiring={requiring} />
        ))}
      </ul>
      {requiring && (
        <div className="border-t p-4">
          <InlineForm
            label="Require a file"
            hint="From the checkout's root, or memory:NAME.md for a note."
            error={requiring.error}
            action="Add"
            disabled={!name.trim()}
            busy={requiring.busy}
            onSubmit={() => requiring.add(name, () => setName(""))}
          >
            <Input
              list={listId}
              spellCheck={false}
              autoCapitalize="none"
              className="font-mono"
              placeholder="docs/RULES.md"
              value={name}
              onChange={(event) => setName(event.target.value)}
            />
          </InlineForm>
          <datalist id={listId}>
            {suggested.map(({ path, label }) => (
              <option key={path} value={label} />
            ))}
          </datalist>
        </div>
      )}
    </Card>
  );
}
