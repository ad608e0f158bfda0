import clsx from "clsx";
import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { TONE_FILL, TONE_TEXT } from "./tone";

const KINDS = {
  info: { tone: "accent", icon: Info },
  success: { tone: "green", icon: CircleCheck },
  warning: { tone: "yellow", icon: TriangleAlert },
  error: { tone: "red", icon: CircleAlert },
} as const;

interface NoticeProps {
  kind: keyof typeof KINDS;
  action?: ReactNode;
  className?: string;
  children: ReactNode;
}

export function Notice({ kind, action, className, children }: NoticeProps): ReactNode {
  const { tone, icon: Icon } = KINDS[kind];
  return (
    <div
      role={kind === "error" ? "alert" : "status"}
      className={clsx(
        "flex flex-wrap items-center gap-x-4 gap-y-2 rounded-md px-3 py-2",
        TONE_FILL[tone],
        className,
      )}
    >
      <div className="flex min-w-0 flex-1 basis-56 gap-2">
        <Icon aria-hidden className={clsx("mt-0.5 size-4 shrink-0", TONE_TEXT[tone])} />
        <div className="min-w-0 wrap-anywhere">{children}</div>
      </div>
      {action}
    </div>
  );
}
