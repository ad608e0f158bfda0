import { receiveWebhook } from "@/lib/github/webhook/receive";
import { createWebhookSecret, getWebhook, removeWebhookSecret } from "@/lib/github/webhook/secret";
import { WEBHOOK_PATH } from "@/lib/github/webhook/views";
import { listWork } from "@/lib/work/list";
import { handIssue } from "@/lib/work/next/hand";
import { listNextWork } from "@/lib/work/next/list";
import type { Route } from "../route";

export const WORK_ROUTES: readonly Route[] = [
  { method: "GET", path: "/work", operation: listWork },
  { method: "GET", path: "/work/next", operation: listNextWork },
  { method: "POST", path: "/work/hand", operation: handIssue, status: 201 },
  { method: "GET", path: "/github/webhook", operation: getWebhook },
  { method: "POST", path: "/github/webhook", operation: createWebhookSecret },
  { method: "DELETE", path: "/github/webhook", operation: removeWebhookSecret },
  {
    method: "POST",
    path: WEBHOOK_PATH,
    operation: receiveWebhook,
    takesFile: true,
    headers: { "x-hub-signature-256": "signature", "x-github-event": "event" },
  },
];
