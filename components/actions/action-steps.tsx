import clsx from "clsx";
import { CircleCheck, CircleDashed, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { At, Until } from "@/components/ui/time";
import { TONE_TEXT, type Tone } from "@/components/ui/tone";
import type { ActionView } from "@/lib/actions/views";
import { ACTION_LOOKS } from "./looks";

interface StepProps {
  label: string;
  icon?: LucideIcon;
  tone?: Tone;
  /** Absent for a step that is still to come. */
  at?: string;
  note?: ReactNode;
}

function Step({ label, at, note, icon: Icon = at ? CircleCheck : CircleDashed, tone }: StepProps): ReactNode {
  return (
    <li className="group min-w-0">
      <span aria-hidden className="mb-1 flex items-center gap-1.5">
        <Icon className={clsx("size-3.5 shrink-0", TONE_TEXT[tone ?? "neutral"])} />
        <span className="flex-1 border-t group-last:hidden" />
      </span>
      <span className={clsx("block wrap-anywhere", !at && "text-muted")}>{label}</span>
      <span className="block text-muted tabular-nums *:whitespace-normal">{at ? <At at={at} /> : note}</span>
    </li>
  );
}

/** Who asked, and how far it got by when. */
export function ActionSteps({ action }: { action: ActionView }): ReactNode {
  const { requestedBy, createdAt, deliveredAt, finishedAt, expiresAt } = action;
  const expiry = expiresAt && (
    <>
      Expires <Until at={expiresAt} />
    </>
  );
  return (
    <ol aria-label="Steps" className="grid grid-cols-3 gap-x-1.5 text-xs">
      <Step label={`Asked by ${requestedBy}`} at={createdAt} />
      {deliveredAt ? (
        <Step label="Delivered" at={deliveredAt} />
      ) : (
        <Step label={finishedAt ? "Not delivered" : "Not delivered yet"} note={expiry} />
      )}
      {finishedAt ? (
        <Step {...ACTION_LOOKS[action.state]} at={finishedAt} />
      ) : (
        <Step label="Not done yet" note={deliveredAt && expiry} />
      )}
    </ol>
  );
}
