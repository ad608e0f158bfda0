import { oneLine } from "@/lib/core/text";

const MAX_LENGTH = 120;
const TAGS = ["ack", "acknowledgement", "acknowledgment"];

/** "Yes", "done" and "LGTM" are not among them: someone is usually waiting for those. */
const COURTESIES = [
  "ack(?:ed|nowledged)?",
  "(?:many )?thanks(?: a lot| again| so much| for (?:that|this|the (?:update|heads up|note|info|help|review)|letting me know))?",
  "thank you(?: very much)?",
  "thx|ty|cheers",
  "got it|noted|received|understood|roger(?: that)?|copy that",
  "will do|on it|no problem|no worries|you(?:'re| are) welcome",
  "ok(?:ay)?|great|perfect",
];
const COURTESY = new RegExp(String.raw`\b(?:${COURTESIES.join("|")})\b`, "g");
const NOD = /👍|🙏|👌/u;

/** A bare "OK" may be the answer to a question, so it counts only beside a real courtesy. */
const MERE_ASSENT = /^(?:ok(?:ay)?|great|perfect)$/;

/** True for a message that only says that another has arrived. When in doubt it is not one. */
export function isAcknowledgement({ body, tags }: { body: string; tags: readonly string[] }): boolean {
  if (tags.some((tag) => TAGS.includes(tag.toLowerCase()))) return true;
  if (body.length > MAX_LENGTH || body.includes("?")) return false;
  const words = oneLine(
    body
      .toLowerCase()
      .replaceAll("’", "'")
      .replace(/@[\p{L}\p{N}_-]+|[^\p{L}\p{N}']/gu, " "),
  );
  if (words === "") return NOD.test(body);
  return !MERE_ASSENT.test(words) && words.replace(COURTESY, "").trim() === "";
}
