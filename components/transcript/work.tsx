import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { CodeBlock } from "@/components/ui/code";
import { Disclosure } from "@/components/ui/disclosure";
import { Markdown } from "@/components/ui/markdown";
import { clip, plural } from "@/lib/core/text";
import type { ItemOf, Step, ToolUse } from "./blocks";

const LINE = "rounded px-1 text-muted text-xs hover:bg-subtle";
const NOTICES: Record<ItemOf<"notice">["topic"], string> = {
  command: "Command",
  hook: "Hook",
  error: "Error",
  system: "System",
};
const OUTCOMES = {
  ok: null,
  failed: <Badge tone="red">Failed</Badge>,
  refused: <Badge tone="yellow">Refused</Badge>,
  cancelled: <Badge>Cancelled</Badge>,
};

interface FoldProps {
  name: string;
  preview: string;
  mono?: boolean;
  badge?: ReactNode;
  children: ReactNode;
}

/** One line that opens. */
export function Fold({ name, preview, mono, badge, children }: FoldProps): ReactNode {
  const line = (
    <>
      <span className="max-w-[60%] shrink-0 truncate font-medium text-ink">{name}</span>
      <span className={mono ? "truncate font-mono" : "truncate"}>{clip(preview, 240)}</span>
      {badge}
    </>
  );
  return (
    <Disclosure summary={line} summaryClassName={LINE}>
      <div className="mt-1 mb-2 ml-2.5 grid grid-cols-1 gap-1.5 border-l pl-3">{children}</div>
    </Disclosure>
  );
}

function Tool({ use: { call, result } }: { use: ToolUse }): ReactNode {
  return (
    <Fold
      mono
      name={call?.name ?? "Result of an earlier call"}
      preview={call?.subject ?? ""}
      badge={result && OUTCOMES[result.outcome]}
    >
      {call?.input && <CodeBlock text={call.input} className="max-h-80" />}
      {result?.output ? (
        <CodeBlock text={result.output} className="max-h-96 bg-surface!" />
      ) : (
        <p className="text-muted text-xs">
          {result ? "It printed nothing." : "No result has been recorded."}
        </p>
      )}
    </Fold>
  );
}

export function StepLine({ step }: { step: Step }): ReactNode {
  if (step.kind === "tool") return <Tool use={step} />;
  return step.kind === "reply" ? (
    <Fold name="Thinking" preview={step.text.slice(0, 300).replaceAll("**", "")}>
      <div className="text-muted">
        <Markdown text={step.text} />
      </div>
    </Fold>
  ) : (
    <Fold name={NOTICES[step.topic]} preview={step.text} badge={step.topic === "error" && OUTCOMES.failed}>
      <CodeBlock text={step.text} className="max-h-96" />
    </Fold>
  );
}

const SHOWN_UNGROUPED = 3;

export function Work({ steps }: { steps: Step[] }): ReactNode {
  const lines = steps.map((step) => <StepLine key={step.index} step={step} />);
  const tools = steps.filter((step) => step.kind === "tool");
  if (tools.length <= SHOWN_UNGROUPED) return lines;

  const failed = tools.filter(({ result }) => result?.outcome === "failed").length;
  const names = [...new Set(tools.flatMap(({ call }) => call?.name ?? []))];
  return (
    <Fold
      name={plural(tools.length, "tool call")}
      preview={names.join(", ")}
      badge={failed > 0 && <Badge tone="red">{failed} failed</Badge>}
    >
      <div>{lines}</div>
    </Fold>
  );
}
