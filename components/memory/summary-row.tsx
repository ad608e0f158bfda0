import type { ReactNode } from "react";
import { describeSource } from "@/components/sessions/session-summary";
import { Badge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { Parts } from "@/components/ui/parts";
import { plural } from "@/lib/core/text";
import type { ListedSummary } from "@/lib/summaries/views";
import { Entry } from "./entry";

export function SummaryRow({ summary }: { summary: ListedSummary }): ReactNode {
  const { author, title, outcome, lane, files, at, turns, source, sessionId } = summary;
  return (
    <Entry
      {...{ author, title, at }}
      badges={source !== "record" && <Badge>{source === "neo" ? "From Neo" : "By a model"}</Badge>}
      gist={outcome}
      size={turns > 0 ? plural(turns, "turn") : null}
    >
      <Parts parts={{ Outcome: outcome, Lane: lane ? [lane] : null, Files: files }} />
      <p className="flex flex-wrap items-center gap-3 px-4 pb-4 text-muted text-xs sm:pl-9.5">
        {sessionId && (
          <ButtonLink size="sm" href={`/archive/${sessionId}`}>
            Open the transcript
          </ButtonLink>
        )}
        {describeSource(summary)}
      </p>
    </Entry>
  );
}
