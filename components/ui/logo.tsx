import type { ReactNode } from "react";

export function LogoMark(): ReactNode {
  return (
    <svg aria-hidden viewBox="0 0 24 24" className="size-6 shrink-0">
      <rect width="24" height="24" rx="6" className="fill-accent" />
      <path
        d="M6 7.5h6M9 12h6M12 16.5h6"
        strokeWidth="2.4"
        strokeLinecap="round"
        className="stroke-surface"
      />
    </svg>
  );
}
