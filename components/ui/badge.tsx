import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { TONE_FILL, TONE_TEXT, type Tone } from "./tone";

/** How a state is drawn: always a word and a shape, never colour alone. */
export interface StateLook {
  label: string;
  tone: Tone;
  icon: LucideIcon;
}

export function Badge({
  tone = "neutral",
  icon: Icon,
  children,
}: {
  tone?: Tone;
  icon?: LucideIcon;
  children: ReactNode;
}): ReactNode {
  return (
    <span
      className={clsx(
        "inline-flex h-5 shrink-0 items-center gap-1 whitespace-nowrap rounded px-1.5 font-medium text-xs",
        TONE_FILL[tone],
        TONE_TEXT[tone],
      )}
    >
      {Icon && <Icon aria-hidden className="size-3" />}
      {children}
    </span>
  );
}

export function StateBadge({ look }: { look: StateLook }): ReactNode {
  return (
    <Badge tone={look.tone} icon={look.icon}>
      {look.label}
    </Badge>
  );
}

/** The quiet form, for dense rows: only the icon takes the colour. */
export function StateText({ look: { label, tone, icon: Icon } }: { look: StateLook }): ReactNode {
  return (
    <span className="inline-flex min-w-0 max-w-full items-center gap-1.5 align-top">
      <Icon aria-hidden className={clsx("size-3.5 shrink-0", TONE_TEXT[tone])} />
      <span className="truncate">{label}</span>
    </span>
  );
}
