"use client";

import { ChevronDown, ChevronUp, Search } from "lucide-react";
import {
  type KeyboardEvent,
  type ReactNode,
  useEffect,
  useEffectEvent,
  useMemo,
  useRef,
  useState,
} from "react";
import { useKeys } from "@/components/keys/use-keys";
import { Button } from "@/components/ui/button";
import { MAX_FIND_LENGTH } from "@/lib/transcripts/terms";
import { useMatches } from "./data/use-matches";
import { type Direction, nextOf, placesShown } from "./landmarks";
import { useViewing } from "./viewing";

const TYPING_PAUSE_MS = 300;

interface FindBoxProps {
  q: string;
  /** The first item in sight, where a new find starts. */
  from: number;
  onFind(q: string): void;
  step(places: readonly number[], direction: Direction): void;
  reveal(index: number): void;
}

export function FindBox({ q, from, onFind, step, reveal }: FindBoxProps): ReactNode {
  const { session, outline, target } = useViewing();
  const input = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState(q);
  const { data, error } = useMatches(session.id, session.seat.id, q);
  const places = useMemo(() => data && placesShown(outline, data.matches), [data, outline]);
  const go = (direction: Direction): void => step(places ?? [], direction);

  const find = useEffectEvent(onFind);
  useEffect(() => {
    if (typed.trim() === q) return;
    const timer = setTimeout(() => find(typed.trim()), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed, q]);

  // Each new find leads to a match once, unless the address has named an item.
  const led = useRef(target === null ? "" : q);
  useEffect(() => {
    if (led.current === q || (q && !places)) return;
    led.current = q;
    const match = target !== null && places?.includes(target) ? target : nextOf(places ?? [], from - 1, 1);
    if (match !== undefined) reveal(match);
  });

  useKeys({ "/": () => input.current?.select(), n: () => go(1), N: () => go(-1) });

  function onKeyDown({ key, shiftKey, currentTarget, nativeEvent }: KeyboardEvent<HTMLInputElement>): void {
    if (nativeEvent.isComposing) return;
    if (key === "Escape") currentTarget.blur();
    else if (key === "Enter" && typed.trim() === q) go(shiftKey ? -1 : 1);
    else if (key === "Enter") onFind(typed.trim());
  }

  function status(): string {
    if (!places) return error ? "Failed" : "Finding…";
    if (places.length === 0) return "No matches";
    const place = places.indexOf(target ?? -1);
    return place === -1 ? `${places.length} found` : `${place + 1} of ${places.length}`;
  }

  const none = !places?.length;
  return (
    <search className="flex h-8 min-w-0 flex-1 basis-56 items-center gap-1.5 rounded-md border border-line-strong pr-0.5 pl-2 outline-accent has-[input:focus]:outline-2">
      <Search aria-hidden className="size-3.5 shrink-0 text-muted" />
      <input
        ref={input}
        aria-label="Find in transcript"
        placeholder="Find in transcript"
        value={typed}
        maxLength={MAX_FIND_LENGTH}
        onChange={(event) => setTyped(event.target.value)}
        onKeyDown={onKeyDown}
        className="w-0 flex-1 text-lg outline-none! placeholder:text-muted sm:text-sm"
      />
      <output title={error?.message} className="whitespace-nowrap text-muted text-xs tabular-nums">
        {q && status()}
      </output>
      {q && (
        <span className="flex">
          <Button
            variant="ghost"
            size="sm"
            className="px-1!"
            icon={ChevronUp}
            aria-label="Previous match"
            title="Previous match (Shift+N)"
            disabled={none}
            onClick={() => go(-1)}
          />
          <Button
            variant="ghost"
            size="sm"
            className="px-1!"
            icon={ChevronDown}
            aria-label="Next match"
            title="Next match (N)"
            disabled={none}
            onClick={() => go(1)}
          />
        </span>
      )}
    </search>
  );
}
