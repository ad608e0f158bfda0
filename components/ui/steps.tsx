import clsx from "clsx";
import { CircleCheck, CircleDashed } from "lucide-react";
import type { ReactNode } from "react";
import { Ago } from "./time";

/** How far something has got. `steps` gives each step's name and when it was reached. */
export function Steps({ label, steps }: { label: string; steps: Record<string, string | null> }): ReactNode {
  return (
    <ol aria-label={label} className="flex flex-wrap gap-x-4 gap-y-1 text-xs">
      {Object.entries(steps).map(([step, at]) => {
        const Icon = at ? CircleCheck : CircleDashed;
        return (
          <li key={step} className="flex items-center gap-1 text-muted">
            <Icon aria-hidden className={clsx("size-3.5", at && "text-green")} />
            {at ? (
              <>
                <span className="text-ink">{step}</span> <Ago at={at} />
              </>
            ) : (
              `Not ${step.toLowerCase()}`
            )}
          </li>
        );
      })}
    </ol>
  );
}
