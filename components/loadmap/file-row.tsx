import { Scissors } from "lucide-react";
import type { ReactNode } from "react";
import { Badge, StateText } from "@/components/ui/badge";
import { WithCode } from "@/components/ui/code";
import { Disclosure } from "@/components/ui/disclosure";
import type { SeatFile } from "@/lib/loadmap/views";
import { CutText } from "./cut";
import { describeCheck, describeProof, figure, KINDS, PROOF_LOOKS, type ShownMap } from "./looks";

export const COLUMNS = "sm:grid sm:grid-cols-[minmax(0,1fr)_4.5rem_7.5rem_7rem] sm:gap-x-4";

function returnOf({ afterCompaction, returnsIfInvoked, loads }: SeatFile): string {
  if (afterCompaction) return "Returns";
  if (returnsIfInvoked) return "Returns if invoked";
  return loads === "never" ? "" : "Does not return";
}

function Details({ file, map }: { file: SeatFile; map: ShownMap }): ReactNode {
  const rules = map.rules.filter(({ id }) => id === file.rule || file.cuts.some(({ rule }) => rule === id));
  const via = file.via && (map.files.find(({ path }) => path === file.via)?.label ?? file.via);
  const facts = Object.entries({
    Path: file.path,
    [file.kind === "import" ? "Imported by" : file.kind === "memory-note" ? "Linked from" : "Gives way to"]:
      via,
    "Applies to": file.globs?.join(", "),
  }).filter(([, value]) => value);
  return (
    <div className="grid grid-cols-1 gap-3 px-4 pb-4 sm:pl-9.5">
      <div className="grid gap-1 text-muted">
        {rules.map((rule) => (
          <p key={rule.id}>
            <span className="text-ink">
              <WithCode text={rule.says} />
            </span>{" "}
            {describeCheck(rule)}
          </p>
        ))}
        {file.proof && <p>{describeProof(file.proof)}</p>}
      </div>
      {file.cuts.map((cut) => (
        <CutText key={cut.when} cut={cut} label={file.label} />
      ))}
      <dl className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-4 gap-y-1 text-xs">
        {facts.map(([name, value]) => (
          <div key={name} className="contents">
            <dt className="text-muted">{name}</dt>
            <dd className="font-mono wrap-anywhere">{value}</dd>
          </div>
        ))}
        <dt className="text-muted">Tokens</dt>
        <dd>
          About {figure(file.tokens)}, of which {figure(file.startTokens)} are in every context
        </dd>
      </dl>
    </div>
  );
}

export function FileRow({ file, map }: { file: SeatFile; map: ShownMap }): ReactNode {
  const summary = (
    <span
      className={`flex min-w-0 flex-1 flex-wrap items-center gap-x-3 gap-y-0.5 max-sm:text-xs ${COLUMNS}`}
    >
      <span className="flex min-w-0 basis-full items-center gap-2">
        <span title={file.label} className="truncate font-mono text-sm">
          {file.label}
        </span>
        <span className="shrink-0 text-muted text-xs max-sm:hidden">{KINDS[file.kind]}</span>
        {file.truncated && (
          <Badge tone="orange" icon={Scissors}>
            Cut
          </Badge>
        )}
      </span>
      <span className="tabular-nums max-sm:text-muted sm:text-right">
        {figure(file.tokens)} <span className="sm:sr-only">tokens</span>
      </span>
      <span className={file.afterCompaction ? "max-sm:text-muted" : "text-muted"}>{returnOf(file)}</span>
      <span className="flex">{file.proof && <StateText look={PROOF_LOOKS[file.proof.state]} />}</span>
    </span>
  );
  return (
    <li className="border-t">
      <Disclosure
        summary={summary}
        startOpen={file.truncated}
        summaryClassName="cursor-pointer px-4 py-2 hover:bg-subtle"
      >
        <Details file={file} map={map} />
      </Disclosure>
    </li>
  );
}
