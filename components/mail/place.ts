import { withQuery } from "@/components/data/api";
import type { ThreadBox } from "@/lib/mail/threads/views";

/** What the Mail page shows, all of which is in its address. */
export interface Place {
  /** `me`, a seat's name, or null for the team. */
  of: string | null;
  box: ThreadBox;
  thread: string | null;
}

const TEAM_BOXES = { all: "All", unread: "Unread", tasks: "Tasks" };
const OWN_BOXES = {
  all: "All",
  inbox: "Inbox",
  unread: "Unread",
  sent: "Sent",
  tasks: "Tasks",
  archived: "Archived",
};

export function boxesOf(of: Place["of"]): Record<string, string> {
  return of ? OWN_BOXES : TEAM_BOXES;
}

export function boxWithin(of: Place["of"], box: string | null): ThreadBox {
  return box && Object.hasOwn(boxesOf(of), box) ? (box as ThreadBox) : "all";
}

export function readPlace(query: Pick<URLSearchParams, "get">): Place {
  const of = query.get("of") || null;
  return { of, box: boxWithin(of, query.get("box")), thread: query.get("thread") || null };
}

export function mailHref({ of, box, thread }: Partial<Place>): string {
  return withQuery("/mail", { of, box: box === "all" ? null : box, thread });
}
