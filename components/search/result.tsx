import clsx from "clsx";
import { Bot, Brain, Info, type LucideIcon, Mail, SquareTerminal, User } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Ago } from "@/components/ui/time";
import { labelOf, piecesOf } from "@/lib/search/present";
import type { SearchResult, Speaker } from "@/lib/search/views";

const SPEAKER_ICONS: Record<Speaker, LucideIcon> = {
  user: User,
  assistant: Bot,
  tool: SquareTerminal,
  system: Info,
};

export function Result({ result }: { result: SearchResult }): ReactNode {
  const { kind, speaker, seat, to, title, at, url, matched } = result;
  const Icon = speaker ? SPEAKER_ICONS[speaker] : kind === "mail" ? Mail : Brain;
  return (
    <Link
      href={url}
      prefetch={false}
      className="-outline-offset-2 grid grid-cols-[1rem_minmax(0,1fr)] gap-x-3 gap-y-0.5 px-4 py-2.5 hover:bg-subtle focus-visible:bg-subtle"
    >
      <Icon aria-hidden className="mt-0.5 size-4 text-muted" />
      <span className="flex min-w-0 items-center gap-2">
        <span className="max-w-[45%] shrink-0 truncate font-medium">{seat}</span>
        <span className="min-w-0 max-w-full truncate text-muted sm:max-w-[30%] sm:shrink-0">
          {to ? `Mail to ${to}` : labelOf(result)}
        </span>
        {matched === "meaning" && <Badge tone="accent">By meaning</Badge>}
        {title && kind === "transcript" && (
          <span className="truncate text-muted max-sm:hidden">in “{title}”</span>
        )}
        <span className="ml-auto shrink-0 pl-2 text-muted text-xs">
          <Ago at={at} />
        </span>
      </span>
      <span
        dir="auto"
        className={clsx("col-start-2 wrap-anywhere", speaker === "tool" && "font-mono text-xs leading-5")}
      >
        {piecesOf(result).map(({ start, text, marked }) =>
          marked ? (
            <mark key={start} className="rounded-xs bg-yellow-solid/30 font-semibold text-ink">
              {text}
            </mark>
          ) : (
            text
          ),
        )}
      </span>
    </Link>
  );
}
