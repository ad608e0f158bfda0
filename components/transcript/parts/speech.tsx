"use client";

import clsx from "clsx";
import type { ReactNode } from "react";
import { formatClock, formatDay, formatMoment, formatTokens } from "@/components/ui/format";
import { Markdown } from "@/components/ui/markdown";
import type { ItemOf } from "../data/use-items";
import { useViewing } from "../viewing";
import { MessageLink, TARGETED } from "./fold";
import { Pictures } from "./pictures";
import { isLong, Whole } from "./whole";

const SPEAKERS: Record<ItemOf<"prompt">["origin"], string> = {
  human: "Person",
  wake: "Notification",
  task: "Task given to the agent",
};
const HIGH = 0.8;
const CRITICAL = 0.9;

function Byline({
  name,
  item,
  children,
}: {
  name: string;
  item: ItemOf<"prompt" | "reply">;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className="flex h-6 items-center gap-2 text-xs">
      <span className="font-semibold">{name}</span>
      {item.at && (
        <time dateTime={item.at} title={formatMoment(item.at)} className="truncate text-muted">
          {item.kind === "prompt" && `${formatDay(item.at)}, `}
          {formatClock(item.at)}
        </time>
      )}
      <span className="ml-auto flex items-center">
        {children}
        <MessageLink index={item.index} />
      </span>
    </div>
  );
}

function ContextSize({ tokens, limit }: { tokens: number; limit: number | null }): ReactNode {
  const share = limit && Math.min(1, tokens / limit);
  return (
    <span
      className="flex items-center gap-1.5 whitespace-nowrap text-muted tabular-nums"
      title={`${tokens.toLocaleString()} tokens in the context`}
    >
      {formatTokens(tokens)} {limit ? `of ${formatTokens(limit)}` : "tokens"}
      {share && (
        <span aria-hidden className="h-1 w-8 overflow-clip rounded-full bg-line">
          <span
            className={clsx(
              "block h-full",
              share > CRITICAL ? "bg-orange-solid" : share > HIGH ? "bg-yellow-solid" : "bg-muted",
            )}
            style={{ width: `${share * 100}%` }}
          />
        </span>
      )}
    </span>
  );
}

export function Prompt({ item }: { item: ItemOf<"prompt"> }): ReactNode {
  return (
    <article
      className={clsx(
        "mt-3 mb-1.5 rounded-lg pt-1.5 pb-2.5 pl-3",
        TARGETED,
        item.origin === "human" ? "bg-accent-soft" : "bg-subtle",
      )}
    >
      <Byline name={item.sidechain ? "Task given to a sub-agent" : SPEAKERS[item.origin]} item={item} />
      <div className="grid grid-cols-1 gap-1.5 pr-3 text-base">
        <Whole item={item} isLong={isLong(item.text)}>
          {({ text }, shorten) =>
            text &&
            (item.origin === "human" ? (
              <p className="whitespace-pre-wrap wrap-anywhere [unicode-bidi:plaintext]">
                {shorten.text(text)}
              </p>
            ) : (
              <Markdown text={shorten.text(text)} />
            ))
          }
        </Whole>
        <Pictures item={item} />
      </div>
    </article>
  );
}

export function Reply({ item }: { item: ItemOf<"reply"> }): ReactNode {
  const { session, outline } = useViewing();
  const tokens = outline.tokens[item.index];
  return (
    <article className={clsx("mt-1.5 rounded-lg pt-0.5 pb-1.5 pl-3", TARGETED)}>
      <Byline name={item.sidechain ? "Sub-agent" : "Agent"} item={item}>
        {tokens && <ContextSize tokens={tokens} limit={session.context?.limit ?? null} />}
      </Byline>
      <div className="pr-3 text-base sm:pr-6">
        <Whole item={item} isLong={false}>
          {({ text }) => <Markdown text={text} />}
        </Whole>
      </div>
    </article>
  );
}
