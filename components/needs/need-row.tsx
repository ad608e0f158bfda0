"use client";

import clsx from "clsx";
import { CircleCheck, Server } from "lucide-react";
import type { ReactNode } from "react";
import { useMe } from "@/components/data/me";
import { SeatLink } from "@/components/seat/seat-link";
import { type StateLook, StateText } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { capitalise } from "@/components/ui/format";
import { Ago, Until } from "@/components/ui/time";
import type { NeedView } from "@/lib/needs/views";
import { AnswerForm, type Answering } from "./answer-form";
import { NEED_LOOKS, REMEDY_LOOKS } from "./looks";
import { Snooze } from "./snooze";
import { useNeedText } from "./use-needs";

const CLEARED: StateLook = { label: "Cleared", tone: "green", icon: CircleCheck };

/** The point, and what else there is to say. What the label beside them says is left out. */
function wordsOf(
  { kind, reason, detail }: NeedView,
  text: string | null | undefined,
): [string, string | null] {
  if (text && kind === "waiting") return [text, null];
  if (text && kind === "question") return [`Asks ${text}`, null];
  if (text && kind === "stuck") return [reason, `Last step: ${text}`];
  if (detail && kind === "wake") return [detail, null];
  return [capitalise(reason.replace(/^Context is \w+: /, "")), text ?? detail?.replaceAll("`", "") ?? null];
}

function Owner({ need: { seatId, name } }: { need: NeedView }): ReactNode {
  if (!seatId) {
    return (
      <span title={`The machine ${name}`} className="flex min-w-0 items-center gap-1.5 font-semibold">
        <Server aria-hidden className="size-3.5 shrink-0 text-muted" />
        <span className="truncate">{name}</span>
      </span>
    );
  }
  return <SeatLink name={name} />;
}

interface NeedRowProps {
  need: NeedView;
  /** The line above is of the same seat. */
  follows: boolean;
  /** It has cleared, and stays only so that nothing moves under the pointer. */
  cleared: boolean;
  answering: Answering;
  onRemedy(): void;
}

export function NeedRow({ need, follows, cleared, answering, onRemedy }: NeedRowProps): ReactNode {
  const { mayAct } = useMe();
  const look = NEED_LOOKS[need.kind];
  const [point, more] = wordsOf(need, useNeedText(need, !cleared).data?.text);
  const label = `${need.name}, ${look.label.toLowerCase()}`;
  const remedy = need.remedy === "answer" ? null : REMEDY_LOOKS[need.remedy];
  const asks = !remedy && mayAct && (answering.draft !== "" || !(cleared || need.snooze));
  const button = remedy && (mayAct || !remedy.acts) && (
    <Button size="sm" aria-label={`${remedy.label}: ${need.name}`} className="w-26" onClick={onRemedy}>
      {remedy.label}
    </Button>
  );
  return (
    <li
      data-row
      className={clsx(
        "grid min-h-8.5 grid-cols-[minmax(0,1fr)_auto] items-center gap-x-3 px-4 hover:bg-canvas max-md:py-1.5 md:grid-cols-[minmax(0,min(11rem,16%))_6.5rem_minmax(0,1fr)_auto]",
        !follows && "border-t",
      )}
    >
      <div className="flex min-w-0 items-center gap-2.5 md:contents">
        <div className={clsx("flex min-w-0", follows && "max-md:contents")}>
          {follows ? <span className="sr-only">{need.name}</span> : <Owner need={need} />}
        </div>
        <div className="flex shrink-0">
          <StateText look={cleared ? CLEARED : look} />
        </div>
      </div>
      <p
        title={[point, more].filter(Boolean).join("\n")}
        className={clsx(
          "wrap-anywhere max-md:order-1 max-md:col-span-2 max-md:line-clamp-2 md:truncate",
          (cleared || need.snooze) && "text-muted",
        )}
      >
        {point}
        {more && <span className="text-muted"> · {more}</span>}
      </p>
      <div
        className={clsx(
          "flex min-h-7 items-center justify-end gap-1",
          asks && "max-md:order-2 max-md:col-span-2 max-md:mt-1 md:w-[min(34rem,40vw)]",
        )}
      >
        <span className={clsx("mr-2 flex min-w-0 gap-1 text-muted text-xs", !need.snooze && "max-md:hidden")}>
          {need.snooze ? (
            <>
              <span className="max-w-40 truncate max-md:hidden">Snoozed by {need.snooze.by},</span> back{" "}
              <Until at={need.snooze.until} />
            </>
          ) : (
            <Ago at={need.since} />
          )}
        </span>
        {asks && <AnswerForm need={need} settled={cleared} {...answering} />}
        {!cleared && mayAct && (
          <Snooze need={need} label={label}>
            {button}
          </Snooze>
        )}
        {!cleared && !mayAct && button}
      </div>
    </li>
  );
}
