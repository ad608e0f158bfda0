import Link from "next/link";
import type { ReactNode } from "react";
import { mailHref } from "@/components/mail/place";
import { capitalise } from "@/components/ui/format";
import { Ago } from "@/components/ui/time";
import { plural } from "@/lib/core/text";
import { isInPlay } from "@/lib/work/refs";
import type { Pull, WorkLane } from "@/lib/work/views";
import { ReadAge } from "./age";
import { ItemLink } from "./item-link";
import { BLOCKER_KINDS, describeCheck, HOLDS } from "./looks";

function Section({
  title,
  none,
  children,
}: {
  title: string;
  none: string;
  children: ReactNode[];
}): ReactNode {
  return (
    <div className="min-w-0 wrap-anywhere">
      <p className="mb-1 font-medium text-muted text-xs">{title}</p>
      {children.length > 0 ? (
        <ul aria-label={title} className="grid grid-cols-1 gap-1.5">
          {children}
        </ul>
      ) : (
        <p className="text-muted">{none}</p>
      )}
    </div>
  );
}

function MailLink({ id, children }: { id: string | null; children: string }): ReactNode {
  return (
    id && (
      <>
        {" · "}
        <Link href={mailHref({ thread: id })} prefetch={false} className="link">
          {children}
        </Link>
      </>
    )
  );
}

function PullFacts({ pull }: { pull: Pull }): ReactNode {
  const { state, total, notPassing } = pull.ci;
  const checks =
    state === "unknown" ? "CI unknown" : `${total - notPassing.length} of ${plural(total, "check")} passing`;
  return (
    <div className="pl-5 text-xs leading-5">
      <p className="text-muted">
        {isInPlay(pull) && `${state === "none" ? "No checks" : checks} · `}
        <ReadAge readAt={pull.readAt} failure={pull.failure} />
      </p>
      {isInPlay(pull) && <p className="whitespace-pre-line">{notPassing.map(describeCheck).join("\n")}</p>}
    </div>
  );
}

export function LaneDetails({ lane }: { lane: WorkLane }): ReactNode {
  const { seats, handoffs, pulls, blockers, commitments, failure, repo } = lane;
  return (
    <div className="grid gap-x-8 gap-y-3 md:grid-cols-2 xl:grid-cols-4">
      {failure && (
        <p className="col-span-full text-yellow wrap-anywhere">
          {failure.message} {failure.remedy}
        </p>
      )}
      <Section title="Seats and hand-offs" none="None">
        {[
          ...seats.map(({ name, by, live, since, messageId }) => (
            <li key={name}>
              {name}
              <p className="text-muted text-xs">
                {HOLDS[by]} · <Ago at={since} />
                {!live && " · offline"}
                <MailLink id={messageId}>Open the task</MailLink>
              </p>
            </li>
          )),
          ...handoffs.map(({ from, to, accepted, at }) => (
            <li key={`${from} ${to} ${at}`}>
              {from} {accepted ? "handed it to" : "offered it to"} {to}
              <p className="text-muted text-xs">
                <Ago at={at} />
              </p>
            </li>
          )),
        ]}
      </Section>
      <Section title="Pull requests and checks" none={lane.pullsKnown ? "None" : "Unknown"}>
        {pulls.map((pull) => (
          <li key={pull.ref}>
            <ItemLink item={pull} repo={repo} />
            <PullFacts pull={pull} />
          </li>
        ))}
      </Section>
      <Section title="Blockers" none={lane.blockersKnown ? "None" : "Unknown: GitHub has not given them all"}>
        {blockers.map((blocker) => (
          <li key={blocker.ref}>
            <p className="text-muted text-xs">{BLOCKER_KINDS[blocker.by]}</p>
            <ItemLink item={blocker} repo={repo} />
          </li>
        ))}
      </Section>
      <Section title="Commitments" none="None open">
        {commitments.map(({ id, seat, kind, at, text, messageId }) => (
          <li key={id}>
            {text ?? <span className="text-muted">Its text needs the reader role.</span>}
            <p className="text-muted text-xs">
              {capitalise(kind)} by {seat} · <Ago at={at} />
              <MailLink id={messageId}>Open the message</MailLink>
            </p>
          </li>
        ))}
      </Section>
    </div>
  );
}
