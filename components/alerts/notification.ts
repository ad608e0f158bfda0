import { seatPath } from "@/components/seat/looks";
import type { NeedView } from "@/lib/needs/views";

const NAMED = 4;

export interface Announcement {
  title: string;
  body: string;
  /** What a click opens. */
  path: string;
}

/** Several alerts at once make one notification. It may show on a locked screen, so it holds no agent's text. */
export function announcementOf(needs: readonly NeedView[]): Announcement {
  const names = [...new Set(needs.map(({ name }) => name))];
  const [only] = names;
  if (only && names.length === 1)
    return {
      title: `${only} needs you`,
      body: needs.map(({ reason }) => reason).join("\n"),
      path: seatPath(only),
    };
  const lines = needs.slice(0, NAMED).map(({ name, reason }) => `${name}: ${reason}`);
  const more = needs.length > NAMED ? [`and ${needs.length - NAMED} more`] : [];
  return { title: `${names.length} seats need you`, body: [...lines, ...more].join("\n"), path: "/" };
}

/** False where a page may not make one itself, as on Android. */
export function notify(
  { title, body, path }: Announcement,
  tag: string,
  open: (path: string) => void,
): boolean {
  try {
    const notification = new Notification(title, { body, tag });
    notification.onclick = () => {
      window.focus();
      open(path);
      notification.close();
    };
    return true;
  } catch {
    return false;
  }
}
