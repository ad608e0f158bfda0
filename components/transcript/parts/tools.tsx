"use client";

import { Check, CornerDownRight } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { sessionTitle } from "@/components/sessions/session-row";
import { Badge } from "@/components/ui/badge";
import { CodeBlock } from "@/components/ui/code";
import { formatDuration } from "@/components/ui/format";
import { clip, plural } from "@/lib/core/text";
import { MARK } from "@/lib/transcripts/outline/marks";
import type { ItemOf } from "../data/use-items";
import { type ItemRow, markAt, type RunRow, timeInTools, toolAt } from "../rows";
import { subagentOf } from "../subagents";
import { useViewing } from "../viewing";
import { Diff, DiffCounts } from "./diff";
import { Fold } from "./fold";
import { Pictures } from "./pictures";
import { isLong, PREVIEW, Whole } from "./whole";

const PREVIEW_LENGTH = 240;
const OUTCOMES = {
  ok: <Check role="img" aria-label="Succeeded" className="size-3 shrink-0" />,
  failed: <Badge tone="red">Failed</Badge>,
  refused: <Badge tone="yellow">Refused</Badge>,
  cancelled: <Badge>Cancelled</Badge>,
};

function Duration({ ms }: { ms: number | null | undefined }): ReactNode {
  return (
    <span className="min-w-11 shrink-0 whitespace-nowrap text-right tabular-nums empty:hidden">
      {ms ? formatDuration(ms) : null}
    </span>
  );
}

/** Paths are long, and what they share says nothing. */
function useRelative(): (text: string) => string {
  const { cwd } = useViewing().session;
  return (text) => (cwd && cwd.length > 1 ? text.replaceAll(`${cwd}/`, "") : text);
}

function Input({ call }: { call: ItemOf<"tool-call"> }): ReactNode {
  const relative = useRelative();
  const long = call.diffs ? call.diffs.some(({ lines }) => lines.length > PREVIEW.lines) : isLong(call.input);
  return (
    <Whole item={call} isLong={long}>
      {({ diffs, input }, shorten) =>
        diffs?.map((diff) => (
          <Diff key={diff.path} diff={diff} path={relative(diff.path)} lines={shorten.lines(diff.lines)} />
        )) ??
        (input && input !== "null" && <CodeBlock text={shorten.text(input)} />)
      }
    </Whole>
  );
}

function Output({ result }: { result: ItemOf<"tool-result"> | undefined }): ReactNode {
  if (!result?.output && !result?.pictures)
    return (
      <p className="text-muted text-xs">{result ? "It printed nothing." : "No result has been recorded."}</p>
    );
  return (
    <>
      <Whole item={result} isLong={isLong(result.output)}>
        {({ output }, shorten) => output && <CodeBlock text={shorten.text(output)} className="bg-surface!" />}
      </Whole>
      <Pictures item={result} />
    </>
  );
}

export function Tool({
  row,
  call,
  result,
}: {
  row: ItemRow;
  call?: ItemOf<"tool-call">;
  result?: ItemOf<"tool-result">;
}): ReactNode {
  const { session, outline } = useViewing();
  const relative = useRelative();
  const child = call && subagentOf(session.subagents, call, result);
  const facts = (
    <>
      {call?.diffs && <DiffCounts diffs={call.diffs} />}
      {result?.pictures && <Badge>{plural(result.pictures.length, "image")}</Badge>}
      {result
        ? OUTCOMES[result.outcome]
        : row.result === null && <Badge>No result{session.presence === "working" && " yet"}</Badge>}
      <Duration ms={outline.durations[row.result ?? -1]} />
    </>
  );
  return (
    <>
      <Fold
        row={row}
        mono
        name={call?.name ?? "Result of an earlier call"}
        preview={clip(relative(call?.subject ?? ""), PREVIEW_LENGTH)}
        facts={facts}
      >
        {call && <Input call={call} />}
        <Output result={result} />
      </Fold>
      {child && (
        <Link
          href={`/archive/${child.id}`}
          prefetch={false}
          className="mr-6 mb-1.5 ml-7.5 flex h-8 items-center gap-2 rounded-md border px-2.5 text-xs hover:bg-subtle"
        >
          <CornerDownRight aria-hidden className="size-3.5 shrink-0 text-muted" />
          <span className="shrink-0 font-medium text-accent">Sub-agent</span>
          <span className="flex-1 truncate">{sessionTitle(child)}</span>
          <span className="shrink-0 text-muted max-sm:hidden">
            {child.stats.toolCalls !== null && plural(child.stats.toolCalls, "tool call")}
          </span>
        </Link>
      )}
    </>
  );
}

export function Run({ row }: { row: RunRow }): ReactNode {
  const { outline } = useViewing();
  const calls = row.steps.filter(({ mark }) => mark === MARK.call);
  const uses = new Map<string, number>();
  let failed = 0;
  for (const { index, result } of calls) {
    const name = toolAt(outline, index);
    uses.set(name, (uses.get(name) ?? 0) + 1);
    if (markAt(outline, result ?? -1) === MARK.failed) failed++;
  }
  const facts = (
    <>
      {failed > 0 && <Badge tone="red">{failed} failed</Badge>}
      <Duration ms={timeInTools(outline, calls)} />
    </>
  );
  const preview = [...uses].map(([name, count]) => (count > 1 ? `${name} ×${count}` : name)).join(", ");
  return <Fold row={row} name={plural(calls.length, "tool call")} preview={preview} facts={facts} />;
}
