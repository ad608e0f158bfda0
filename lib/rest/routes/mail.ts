import { listSeatMail } from "@/lib/mail/seat-mail";
import { sendMessage } from "@/lib/mail/send";
import type { Route } from "../route";

export const MAIL_ROUTES: readonly Route[] = [
  { method: "GET", path: "/seats/{name}/mail", operation: listSeatMail },
  { method: "POST", path: "/messages", operation: sendMessage, status: 201 },
];
