import Link from "next/link";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Ago } from "@/components/ui/time";
import { plural } from "@/lib/core/text";
import type { Restored, SeatLoadMap } from "@/lib/loadmap/views";
import { describeCheck, figure, type ShownMap } from "./looks";

const MAX_NAMED = 8;
const SKILL_NOTES: Record<Restored["skills"][number]["returns"], string> = {
  whole: "whole",
  cut: "its start only",
  dropped: "over the total",
  unknown: "size unknown",
};

interface PartProps {
  title: string;
  note: string;
  items?: readonly { label: string; note?: string }[];
}

function Part({ title, note, items = [] }: PartProps): ReactNode {
  return (
    <section className="px-4 py-3">
      <h3 className="font-medium">{title}</h3>
      <p className="text-muted text-xs">{note}</p>
      <ul className="mt-1.5 grid grid-cols-1 gap-1 text-xs empty:hidden">
        {items.slice(0, MAX_NAMED).map((item) => (
          <li key={item.label} className="flex justify-between gap-3">
            <span title={item.label} className="truncate font-mono">
              {item.label}
            </span>
            <span className="shrink-0 text-muted">{item.note}</span>
          </li>
        ))}
        {items.length > MAX_NAMED && (
          <li className="text-muted">and {figure(items.length - MAX_NAMED)} more</li>
        )}
      </ul>
    </section>
  );
}

export function AfterCompaction({
  map,
  data: { restored, session, required },
}: {
  map: ShownMap;
  data: SeatLoadMap;
}): ReactNode {
  const returning = map.files.filter(({ afterCompaction }) => afterCompaction);
  const handedOver = new Set(required.map(({ path }) => path));
  const gone = map.files
    .filter(({ path }) => !handedOver.has(path))
    .filter((file) => file.proof?.state === "seen" && !file.afterCompaction && !file.returnsIfInvoked);
  const rule = map.rules.find(({ id }) => id === restored?.rule);
  return (
    <Card flush title="If it compacted now">
      <div className="divide-y">
        <Part
          title="Returns by itself"
          note={
            returning.length > 0
              ? `What the harness loads at start: ${plural(returning.length, "file")}.`
              : "No file does."
          }
        />
        {restored && (
          <>
            <Part
              title="Invoked skills"
              note={
                restored.skills.length > 0
                  ? "Their text returns, within a cap."
                  : "This session has invoked none."
              }
              items={restored.skills.map(({ label, returns }) => ({ label, note: SKILL_NOTES[returns] }))}
            />
            <Part
              title="Recent files"
              note={
                restored.recentFiles.length > 0 && rule
                  ? `${rule.says} ${describeCheck(rule)}`
                  : "This session has opened none."
              }
              items={restored.recentFiles.map((label) => ({ label }))}
            />
          </>
        )}
        {gone.length > 0 && (
          <Part
            title="Would be lost"
            note="In this context now. Gone until they are read again, unless they are rules for a recent file."
            items={gone}
          />
        )}
        <p className="px-4 py-3 text-muted text-xs wrap-anywhere">
          {session?.since ? (
            <>
              From{" "}
              <Link href={`/archive/${session.id}`} className="text-accent underline underline-offset-2">
                its latest session
              </Link>
              , whose context began <Ago at={session.since} />.
              {!session.listsFiles && " That transcript does not list what the harness loaded."}
            </>
          ) : (
            "This seat has no transcript yet."
          )}
        </p>
      </div>
    </Card>
  );
}
