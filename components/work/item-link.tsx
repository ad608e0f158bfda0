import clsx from "clsx";
import type { ReactNode } from "react";
import { TONE_TEXT } from "@/components/ui/tone";
import { shortRef } from "@/lib/work/refs";
import type { Item } from "@/lib/work/views";
import { itemLook } from "./looks";

export const OUTWARD = { target: "_blank", rel: "noopener noreferrer" } as const;

/** An issue or pull request on one line. Its state is the icon's shape, and a word for a screen reader. */
export function ItemLink({ item, repo }: { item: Item; repo: string | null }): ReactNode {
  const { label, tone, icon: Icon } = itemLook(item);
  return (
    <a
      href={item.url || undefined}
      title={[`${item.ref} ${item.title ?? ""}`, label, item.failure?.message].filter(Boolean).join("\n")}
      className={clsx(
        "relative flex min-h-6 w-fit min-w-0 max-w-full items-center gap-1.5",
        item.url && "hover:underline",
      )}
      {...(item.url && OUTWARD)}
    >
      <Icon aria-hidden className={clsx("size-3.5 shrink-0", TONE_TEXT[tone])} />
      <span className="sr-only">{label}:</span>
      <span className="truncate">
        <span className="text-muted tabular-nums">{shortRef(item.ref, repo)}</span> {item.title}
      </span>
    </a>
  );
}
