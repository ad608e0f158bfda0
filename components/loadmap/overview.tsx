import clsx from "clsx";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Ago } from "@/components/ui/time";
import { plural } from "@/lib/core/text";
import type { SeatFile } from "@/lib/loadmap/views";
import { figure, type ShownMap } from "./looks";

const SHARES: readonly { label: string; kinds: SeatFile["kind"][]; fill: string }[] = [
  { label: "Instructions", kinds: ["instructions", "import"], fill: "bg-accent" },
  { label: "Rules", kinds: ["rule"], fill: "bg-violet" },
  { label: "Memory", kinds: ["memory-index", "memory-summary", "memory-note"], fill: "bg-green" },
  { label: "Skill listing", kinds: ["skill"], fill: "bg-line-strong" },
];

function Figure({ label, value, note }: { label: string; value: string; note: string }): ReactNode {
  return (
    <div className="min-w-0">
      <dt className="text-muted text-xs">{label}</dt>
      <dd className="mt-0.5">
        <span className="font-semibold text-xl tabular-nums">{value}</span>{" "}
        <span className="text-muted">{note}</span>
      </dd>
    </div>
  );
}

export function Overview({ map }: { map: ShownMap }): ReactNode {
  const { files } = map;
  const count = (test: (file: SeatFile) => boolean): number => files.filter(test).length;
  const atStart = count(({ loads, proof }) => loads === "start" && proof !== null);
  const told = count(
    ({ loads, proof }) => loads === "start" && proof !== null && proof.state !== "should-load",
  );
  const seen = count(({ loads, proof }) => loads === "start" && proof?.state === "seen");
  const cut = count(({ truncated }) => truncated);
  const shares = SHARES.map((share) => ({
    ...share,
    tokens: files.reduce(
      (sum, { kind, startTokens }) => sum + (share.kinds.includes(kind) ? startTokens : 0),
      0,
    ),
  })).filter(({ tokens }) => tokens > 0);

  return (
    <Card>
      <dl className="grid grid-cols-2 gap-4 lg:grid-cols-4">
        <Figure label="Cost in every context" value={`~${figure(map.startTokens)}`} note="tokens" />
        <Figure
          label="Survives a compaction"
          value={figure(count(({ afterCompaction }) => afterCompaction))}
          note={`of ${plural(files.length, "file")}`}
        />
        <Figure
          label="Seen loaded"
          value={told > 0 ? figure(seen) : "–"}
          note={told > 0 ? `of ${atStart} due at start` : "not known"}
        />
        <Figure label="Cut short" value={figure(cut)} note={cut === 1 ? "file" : "files"} />
      </dl>
      {shares.length > 0 && (
        <div aria-hidden className="mt-4 flex h-2 gap-0.5 overflow-clip rounded-full">
          {shares.map(({ label, tokens, fill }) => (
            <span key={label} className={clsx("min-w-1", fill)} style={{ flex: `${tokens} 0 0` }} />
          ))}
        </div>
      )}
      <div className="mt-3 flex flex-wrap justify-between gap-x-6 gap-y-2 text-muted text-xs">
        <ul aria-label="Tokens by kind" className="flex flex-wrap gap-x-4 gap-y-1 empty:hidden">
          {shares.map(({ label, tokens, fill }) => (
            <li key={label} className="flex items-center gap-1.5">
              <span aria-hidden className={clsx("size-2 rounded-full", fill)} />
              {label} <span className="text-ink tabular-nums">{figure(tokens)}</span>
            </li>
          ))}
        </ul>
        <p className="min-w-0 wrap-anywhere">
          Mapped <Ago at={map.reportedAt} /> in <span className="font-mono">{map.dir}</span>
        </p>
      </div>
    </Card>
  );
}
