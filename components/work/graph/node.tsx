import clsx from "clsx";
import { Ban, Bot, GitBranch, type LucideIcon, Minus } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { seatPath } from "@/components/seat/looks";
import { TONE_TEXT, type Tone } from "@/components/ui/tone";
import { isInPlay, shortRef } from "@/lib/work/refs";
import type { Item } from "@/lib/work/views";
import { isStale } from "../age";
import { OUTWARD } from "../item-link";
import { itemLook } from "../looks";
import type { GraphNode } from "./layout";
import { describeCi, describeLane, describeReview } from "./words";

interface Face {
  icon: LucideIcon;
  tone: Tone;
  label: string;
  note: string;
  noteTone?: Tone;
  href: string | null;
}

function itemFace(item: Item, project: string): Face {
  const { icon, tone, label } = itemLook(item);
  const note = item.readAt && isStale(item) ? `${label}, out of date` : label;
  return { icon, tone, label: `${shortRef(item.ref, project)} ${item.title ?? ""}`, note, href: item.url };
}

function faceOf(node: GraphNode, project: string): Face {
  if (node.kind === "seat") {
    const tone = node.warn ? "orange" : "neutral";
    return { icon: Bot, tone, label: node.name, note: node.note, noteTone: tone, href: seatPath(node.name) };
  }
  if (node.kind === "blocker") {
    const { blocker, more } = node;
    const face = itemFace(blocker, project);
    const note = `${isInPlay(blocker) ? "Blocks it" : "May block it"}${more ? `, with ${more} more` : ""}`;
    return isInPlay(blocker)
      ? { ...face, icon: Ban, tone: "orange", note, noteTone: "orange" }
      : { ...face, note };
  }
  if (node.kind === "pull") {
    const { pull } = node;
    const face = itemFace(pull, project);
    if (!isInPlay(pull)) return face;
    const notes = [
      isStale(pull) && "Out of date",
      describeCi(pull),
      describeReview(pull),
      pull.state === "draft" && "draft",
    ];
    return {
      ...face,
      note: notes.filter(Boolean).join(" · "),
      noteTone: pull.ci.state === "failing" ? "red" : "neutral",
    };
  }
  const { issue, branch, project: own } = node.lane;
  if (issue) return itemFace(issue, project);
  return {
    icon: branch ? GitBranch : Minus,
    tone: "neutral",
    label: branch ?? "No issue",
    note: own === project ? "" : own,
    href: null,
  };
}

interface NodeProps {
  node: GraphNode;
  project: string;
  /** The one node of the graph that Tab stops at. */
  entry: boolean;
  lit: boolean;
}

export function NodeBox({ node, project, entry, lit }: NodeProps): ReactNode {
  const { icon: Icon, tone, label, note, noteTone = "neutral", href } = faceOf(node, project);
  const shared = {
    "data-node": node.id,
    tabIndex: entry ? 0 : -1,
    title: [label, note].filter(Boolean).join("\n"),
    style: { gridColumn: 2 * node.column + 2, gridRow: node.row + 1 },
    className: clsx(
      "relative grid h-11 min-w-0 grid-cols-1 content-center self-center rounded-md border px-1.5 max-sm:text-xs sm:px-2.5",
      lit ? "border-accent" : "border-line-strong",
      node.kind === "blocker" && "ml-3 border-dashed sm:ml-7",
      node.kind === "seat" ? "bg-subtle font-medium" : "bg-surface",
    ),
  };
  const content = (
    <>
      <span className="flex items-center gap-1 sm:gap-1.5">
        <Icon
          aria-hidden
          className={clsx("size-3.5 shrink-0", TONE_TEXT[tone], node.kind === "seat" && "max-sm:hidden")}
        />
        <span className="truncate">{label}</span>
      </span>
      {note && (
        <span className={clsx("truncate font-normal text-xs sm:pl-5", TONE_TEXT[noteTone])}>{note}</span>
      )}
      {node.kind === "work" && <span className="sr-only">{describeLane(node.lane)}</span>}
    </>
  );
  if (!href) return <div {...shared}>{content}</div>;
  return node.kind === "seat" ? (
    <Link href={href} prefetch={false} {...shared}>
      {content}
    </Link>
  ) : (
    <a href={href} {...OUTWARD} {...shared}>
      {content}
    </a>
  );
}
