import type { Evidence } from "./evidence";
import { isOpen } from "./text/describe";
import type { Sorted } from "./triage/triage";

/** Further back, a redirect that was read is taken to be overtaken by the later ones. */
const MAX_STANDING = 3;

export interface Redirects {
  /** Those that hold, read or not, newest first. */
  redirects: Sorted[];
  /** The newest of them, unless the agent has read it and moved as it asks. */
  pendingRedirect: Sorted | null;
}

/** One that was read holds until it is taken back, or the work that it points to has ended. */
export function redirectsOf(
  unread: readonly Sorted[],
  read: readonly Sorted[],
  { live }: Evidence,
  lastWorked: Date | undefined,
): Redirects {
  const isPending = (each: Sorted): boolean =>
    unread.includes(each) || each.endsLane || !lastWorked || each.mail.sentAt >= lastWorked;
  const hasEnded = (ref: string): boolean => {
    const facts = live.refs.get(ref)?.value;
    return facts ? !isOpen(facts) : false;
  };
  const all = [...unread, ...read]
    .filter((each) => each.class === "redirect")
    .sort((a, b) => b.mail.seq - a.mail.seq);
  const standing = all
    .filter((each, at) => !unread.includes(each) && !all.slice(0, at).some((later) => takesBack(later, each)))
    .filter((each) => isPending(each) || each.pointsTo.length === 0 || !each.pointsTo.every(hasEnded))
    .slice(0, MAX_STANDING);
  const redirects = all.filter((each) => unread.includes(each) || standing.includes(each));
  const pending = redirects.find((each, at) => unread.includes(each) || (at === 0 && isPending(each)));
  return { redirects, pendingRedirect: pending ?? null };
}

function takesBack(later: Sorted, earlier: Sorted): boolean {
  return later.withdraws && later.mail.from === earlier.mail.from;
}
