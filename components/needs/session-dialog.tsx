"use client";

import { Fragment, type ReactNode } from "react";
import { useMe } from "@/components/data/me";
import { useApi } from "@/components/data/use-api";
import { describeAgent } from "@/components/seat/looks";
import { Button, ButtonLink } from "@/components/ui/button";
import { CodeBlock } from "@/components/ui/code";
import { Dialog } from "@/components/ui/dialog";
import { Loaded } from "@/components/ui/states";
import { Ago } from "@/components/ui/time";
import type { NeedView } from "@/lib/needs/views";
import type { SeatView } from "@/lib/seats/views";
import type { SessionDetail } from "@/lib/sessions/views";
import { useNeedText } from "./use-needs";

/** A transcript opens at its last item when asked for one past it. */
const AT_THE_END = Number.MAX_SAFE_INTEGER;

const WORDS = {
  waiting: {
    title: "waits on a person",
    since: "It asked",
    advice: "Only its own terminal can take the answer.",
    unknown: "Its transcript does not show yet what it asks.",
  },
  stuck: {
    title: "seems stuck",
    since: "It was last heard",
    advice: "Look at its terminal: it may be running a long command, or asking for permission.",
    unknown: "No tool call is under way, so it was waiting for its model.",
  },
};

/** For an agent that is held up inside a turn, where neither mail nor a wake reaches it. */
export function SessionDialog({
  need,
  seat,
  onClose,
}: {
  need: NeedView;
  seat: SeatView;
  onClose(): void;
}): ReactNode {
  const { mayRead } = useMe();
  const words = WORDS[need.kind === "stuck" ? "stuck" : "waiting"];
  const text = useNeedText(need);
  const dir = useApi<SessionDetail>(`/sessions/${need.subjectId}`, { topics: [] }).data?.cwd;
  const place = { Agent: describeAgent(seat), Machine: seat.host, ...(dir && { Folder: dir }) };
  const footer = (
    <>
      <Button onClick={onClose}>Close</Button>
      {mayRead && (
        <ButtonLink variant="primary" href={`/archive/${need.subjectId}?at=${AT_THE_END}`}>
          Open transcript
        </ButtonLink>
      )}
    </>
  );
  const description = (
    <>
      {words.since} <Ago at={need.since} />. {words.advice}
    </>
  );
  return (
    <Dialog title={`${need.name} ${words.title}`} description={description} footer={footer} onClose={onClose}>
      <div className="grid grid-cols-1 gap-3">
        {mayRead && (
          <Loaded query={text}>
            {(found) =>
              found.text ? <CodeBlock text={found.text} /> : <p className="text-muted">{words.unknown}</p>
            }
          </Loaded>
        )}
        <dl className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-4 gap-y-1">
          {Object.entries(place).map(([name, value]) => (
            <Fragment key={name}>
              <dt className="text-muted">{name}</dt>
              <dd className="wrap-anywhere">{value}</dd>
            </Fragment>
          ))}
        </dl>
      </div>
    </Dialog>
  );
}
