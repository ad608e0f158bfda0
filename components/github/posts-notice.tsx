"use client";

import Link from "next/link";
import { usePathname } from "next/navigation";
import { Fragment, type ReactNode } from "react";
import { useMe } from "@/components/data/me";
import { ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { plural } from "@/lib/core/text";
import { total, useWriting } from "./use-writing";

const SEATS_NAMED = 5;

const actionsOf = (seat: string): string => `/seats/${encodeURIComponent(seat)}/actions`;

/** What needs an operator: of one seat, or of the whole team. */
export function PostsNotice({ seat, className }: { seat?: string; className?: string }): ReactNode {
  const { mayAct } = useMe();
  const writing = useWriting().data;
  const besidePosts = usePathname().endsWith("/actions");
  const seats = (writing?.seats ?? []).filter(
    ({ name, drafts, failing }) => drafts + failing > 0 && (!seat || name === seat),
  );
  const [first] = seats;
  if (!mayAct || !writing?.enabled || !first || besidePosts) return null;

  const drafts = total(seats, "drafts");
  const failing = total(seats, "failing");
  const news = [
    drafts > 0 && `${plural(drafts, "GitHub comment awaits", "GitHub comments await")} approval`,
    failing > 0 && `${plural(failing, "write to GitHub has", "writes to GitHub have")} failed`,
  ];
  const review = (
    <ButtonLink size="sm" className="-my-1" href={actionsOf(first.name)}>
      Review
    </ButtonLink>
  );
  return (
    <Notice kind={failing > 0 ? "warning" : "info"} className={className} action={review}>
      {news.filter(Boolean).join(", and ")}
      {!seat &&
        seats.slice(0, SEATS_NAMED).map(({ name }, index) => (
          <Fragment key={name}>
            {index === 0 ? ": " : ", "}
            <Link href={actionsOf(name)} className="underline underline-offset-2">
              {name}
            </Link>
          </Fragment>
        ))}
      {seats.length > SEATS_NAMED && ` and ${plural(seats.length - SEATS_NAMED, "more seat")}`}.
    </Notice>
  );
}
