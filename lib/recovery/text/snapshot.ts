import type { Snapshot } from "@/lib/hooks/snapshot-model";
import { type Entry, entry, type Form, type Rank } from "../brief/entry";
import { fitToBudget } from "../brief/fit";
import { bothEnds } from "./excerpt";
import { block, inline } from "./quote";

/** Of a message in the newest exchange, this many characters come before all that is not a redirect or a change. */
const CORE = 700;
const RECENT = 8;
const TERSE = 100;
const OFFERS = /^ {0,3}(?:[-*]|\(?\w[.)]) |\?|, or |\b(?:options?|either|alternativ\w+|ways)\b/im;

/** The last request, the reply that it answers, and where the work on it stands. Most needed first. */
function newestExchange(messages: Snapshot["messages"]): number[] {
  const asked = messages.findLastIndex(({ role }) => role === "user");
  const offered = messages.findLastIndex(({ role }, at) => role === "assistant" && at < asked);
  return [asked, offered, messages.length - 1];
}

/** A reply that lists choices or asks, before an answer too short to stand without it. */
function isOffer(messages: Snapshot["messages"], at: number): boolean {
  const [reply, answer] = [messages[at], messages[at + 1]];
  return (
    reply?.role === "assistant" &&
    answer?.role === "user" &&
    answer.text.length <= TERSE &&
    OFFERS.test(reply.text)
  );
}

function rankOfOlder(messages: Snapshot["messages"], at: number): Rank {
  const offered = messages.findLastIndex((_, each) => isOffer(messages, each));
  const isRecent = messages.length - at <= RECENT;
  if (offered >= 0 && (at === offered || at === offered + 1)) return isRecent ? "essential" : "useful";
  const { role, text = "" } = messages[at] ?? {};
  // An instruction, and the reply that ends a turn, say more than the commentary between them.
  const endsTurn = role === "user" || messages[at + 1]?.role === "user";
  return (role === "user" && text.length > TERSE) || (endsTurn && isRecent) ? "useful" : "detail";
}

export function snapshotEntries({ messages, path }: Snapshot): Entry[] {
  if (messages.length === 0) return [];
  const exchange = newestExchange(messages);
  const entries = messages.map(({ role, text }, at): Entry => {
    // The numbers show where a message is missing.
    const tell = (words: string): string =>
      `${at + 1}. ${role === "user" ? "User" : "You"}:\n${block(words)}`;
    const place = exchange.indexOf(at);
    const forms: Form[] =
      place < 0
        ? [{ rank: rankOfOlder(messages, at), text: tell(text), place: messages.length - at }]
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
