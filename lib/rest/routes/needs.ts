import { listDeliveries, testWebhook } from "@/lib/alerts/deliveries";
import { getAlertSettings, updateAlertSettings } from "@/lib/alerts/settings";
import { answerNeed } from "@/lib/needs/answer";
import { listNeeds } from "@/lib/needs/list";
import { snoozeNeed, unsnoozeNeed } from "@/lib/needs/snooze";
import { getNeedText } from "@/lib/needs/text";
import type { Route } from "../route";

export const NEED_ROUTES: readonly Route[] = [
  { method: "GET", path: "/needs", operation: listNeeds },
  { method: "GET", path: "/needs/{id}/text", operation: getNeedText },
  { method: "PUT", path: "/needs/{id}/snooze", operation: snoozeNeed },
  { method: "DELETE", path: "/needs/{id}/snooze", operation: unsnoozeNeed },
  { method: "POST", path: "/needs/{id}/answer", operation: answerNeed },
  { method: "GET", path: "/alerts", operation: getAlertSettings },
  { method: "PATCH", path: "/alerts", operation: updateAlertSettings },
  { method: "POST", path: "/alerts/test", operation: testWebhook },
  { method: "GET", path: "/alerts/deliveries", operation: listDeliveries },
];
