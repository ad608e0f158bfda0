import type { KeyboardEvent } from "react";

function marksOf(track: Element | undefined): HTMLElement[] {
  return [...(track?.querySelectorAll<HTMLElement>("[data-mark]") ?? [])];
}

function markTowards(key: string, from: HTMLElement, timeline: HTMLElement): HTMLElement | undefined {
  const tracks = [...timeline.querySelectorAll("[data-track]:has([data-mark])")];
  const row = tracks.findIndex((track) => track.contains(from));
  const own = marksOf(tracks[row]);
  if (key === "ArrowLeft" || key === "ArrowRight")
    return own[own.indexOf(from) + (key === "ArrowLeft" ? -1 : 1)] ?? from;
  if (key !== "ArrowUp" && key !== "ArrowDown") return undefined;
  const distance = (mark: HTMLElement): number => Math.abs(mark.offsetLeft - from.offsetLeft);
  return marksOf(tracks[row + (key === "ArrowUp" ? -1 : 1)]).sort((a, b) => distance(a) - distance(b))[0];
}

/** Left and right follow a seat's marks, and up and down go to the nearest in time of another seat's. */
export function moveByArrow(event: KeyboardEvent<HTMLElement>): void {
  const { key, target, currentTarget, altKey, metaKey, ctrlKey } = event;
  if (altKey || metaKey || ctrlKey || !(target instanceof HTMLElement) || !target.dataset.mark) return;
  const next = markTowards(key, target, currentTarget);
  if (!next) return;
  event.preventDefault();
  next.focus();
}
