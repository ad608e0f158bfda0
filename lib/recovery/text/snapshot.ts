import type { Snapshot } from "@/lib/hooks/snapshot-model";
import { type Entry, entry, type Form } from "../brief/entry";
import { fitToBudget } from "../brief/fit";
import { bothEnds } from "./excerpt";
import { block, inline } from "./quote";

/** Of a message in the newest exchange, this many characters come before all that is not a redirect or a change. */
const CORE = 700;

/** The last request, the reply that it answers, and where the work on it stands. Most needed first. */
function newestExchange(messages: Snapshot["messages"]): number[] {
  const asked = messages.findLastIndex(({ role }) => role === "user");
  const offered = messages.findLastIndex(({ role }, at) => role === "assistant" && at < asked);
  return [asked, offered, messages.length - 1];
}

export function snapshotEntries({ messages, path }: Snapshot): Entry[] {
  if (messages.length === 0) return [];
  const exchange = newestExchange(messages);
  const entries = messages.map(({ role, text }, at): Entry => {
    // The numbers show where a message is missing.
    const tell = (words: string): string =>
      `${at + 1}. ${role === "user" ? "User" : "You"}:\n${block(words)}`;
    const age = messages.length - at;
    const place = exchange.indexOf(at);
    // A request, and the reply that ends its turn, say more than the commentary between them.
    const telling = role === "user" || messages[at + 1]?.role === "user";
    const forms: Form[] =
      place < 0
        ? [
            {
              rank: role === "user" || (telling && age <= 8) ? "useful" : "detail",
              text: tell(text),
              place: age,
            },
          ]
        : [
            { rank: "exchange", text: tell(bothEnds(text, CORE)), place },
            { rank: "urgent-body", text: tell(text), place },
          ];
    return { section: "snapshot", forms };
  });
  return [entry("snapshot", "always", `All ${messages.length} are in ${inline(path, 400)}.`), ...entries];
}

/** The snapshot alone, for when there is no brief to hold it. */
export function renderSnapshot(snapshot: Snapshot, maxBytes: number): string {
  if (snapshot.messages.length === 0) return "";
  const frame = { opening: 'Text after ">" is quoted from your own conversation.', closing: "" };
  return fitToBudget(frame, snapshotEntries(snapshot), maxBytes).text.trimEnd();
}
