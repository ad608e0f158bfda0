import { archiveMessage, unarchiveMessage } from "@/lib/mail/archive";
import { markRead } from "@/lib/mail/mark-read";
import { openMessage } from "@/lib/mail/open";
import { countOwnUnread, listAddressees } from "@/lib/mail/people";
import { retractMessage } from "@/lib/mail/retract";
import { listSeatMail } from "@/lib/mail/seat-mail";
import { sendMessage } from "@/lib/mail/send";
import { listThreads } from "@/lib/mail/threads/list";
import { readThread } from "@/lib/mail/threads/read";
import { transitionTask } from "@/lib/mail/transition-task";
import type { Route } from "../route";

export const MAIL_ROUTES: readonly Route[] = [
  { method: "GET", path: "/seats/{name}/mail", operation: listSeatMail },
  { method: "GET", path: "/threads", operation: listThreads },
  { method: "GET", path: "/threads/{id}", operation: readThread },
  { method: "GET", path: "/mail/unread", operation: countOwnUnread },
  { method: "GET", path: "/mail/people", operation: listAddressees },
  { method: "POST", path: "/mail/read", operation: markRead },
  { method: "POST", path: "/messages", operation: sendMessage, status: 201 },
  { method: "DELETE", path: "/messages/{messageId}", operation: retractMessage },
  { method: "POST", path: "/messages/{messageId}/open", operation: openMessage },
  { method: "POST", path: "/messages/{messageId}/archive", operation: archiveMessage },
  { method: "DELETE", path: "/messages/{messageId}/archive", operation: unarchiveMessage },
  { method: "PATCH", path: "/tasks/{taskId}", operation: transitionTask },
];
