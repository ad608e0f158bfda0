import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";

const HINTS = {
  "retry queue": "Both words, in one message",
  '"lane state"': "The phrase, also within parseLaneState",
  "src/grid/Row.ts": "A path, or its end",
  "#20514": "An issue or a pull request",
  "migrat*": "Words that begin so",
  "↑ ↓ Enter": "Choose a result and open it; / returns to the field",
};

export function Hints(): ReactNode {
  return (
    <Card
      title="Everything the team has said and done"
      description="Transcripts with their tools' output, memories and mail."
    >
      <dl className="grid grid-cols-[auto_1fr] items-baseline gap-x-6 gap-y-2">
        {Object.entries(HINTS).map(([example, meaning]) => (
          <div key={example} className="contents">
            <dt className="font-mono text-xs">{example}</dt>
            <dd className="text-muted">{meaning}</dd>
          </div>
        ))}
      </dl>
    </Card>
  );
}
