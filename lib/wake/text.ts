import { plural } from "@/lib/core/text";
import type { Errand } from "./errands";
import { wakeMarker } from "./marker";

const MAIL = "If it is not shown here, call list_messages with status unread.";

function causeOf({ action, mail }: Errand): string {
  switch (action?.kind) {
    case undefined:
      return `You have ${plural(mail.length, "new message")}. ${MAIL}`;
    case "compact":
      return `Deal with your unread mail now, as your context will be compacted after this turn. ${MAIL}`;
    case "recover":
      return "A recovery brief is waiting. If it is not shown here, call recover_context.";
    case "wake":
      return mail.length > 0
        ? `You have unread mail. ${MAIL}`
        : "This tests your wake route. Reply in one line, and start nothing.";
    default:
      return "A request is waiting. If it is not shown here, call check_health, whose result carries it.";
  }
}

/** It may be typed into a terminal, so it holds nobody's words but ours. The hook that it sets off brings the rest. */
export function wakeText(id: string, errand: Errand): string {
  return `${wakeMarker(id)} ${causeOf(errand)}`;
}
