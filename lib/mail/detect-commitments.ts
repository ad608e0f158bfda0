import { z } from "zod";
import { clip, oneLine } from "@/lib/core/text";
import { findRefs, formatRef } from "@/lib/github/refs";

export const commitmentKindSchema = z.enum(["promise", "claim", "ruling", "verdict"]);
export type CommitmentKind = z.infer<typeof commitmentKindSchema>;

export interface DetectedCommitment {
  kind: CommitmentKind;
  /** The sentence, as written. */
  text: string;
  ref: string | null;
}

export const MAX_DETECTED = 10;
export const MAX_SENTENCE = 500;

const I_WILL = String.raw`\bI(?:'ll| will| shall| am going to|'m going to| promise to| commit to)`;
const REF = String.raw`(?:(?:PR|issue|ticket|pull request) )?(?:[\w./-]{1,140})?#\d`;
const FIGURE_OF_SPEECH = "admit|be honest|be brief|bet|say|note|need|have to|assume|guess|never know";

/** The first that fits names the kind. Each is in the first person or is a label, so a report fits none. */
const WORDINGS: readonly (readonly [CommitmentKind, RegExp])[] = [
  ["claim", /\[lane-(?:claim|override)\]/i],
  ["claim", new RegExp(`(?:^|\\bI(?:'m| am) )(?:claiming|taking(?: over| on)?|picking up) ${REF}`, "i")],
  [
    "claim",
    new RegExp(
      `(?:${I_WILL}|\\bI(?:'ve| have)?) (?:claim(?:ed)?|take(?:n)?(?: over| on)?|pick up) ${REF}`,
      "i",
    ),
  ],
  ["verdict", /^\[verdict\]|^(?:my |review |final )?verdict(?: on [^:]{1,60})?:|^LGTM\b/i],
  [
    "verdict",
    new RegExp(
      `^(?:approved|rejected|changes requested|requesting changes)(?:$|[.:,!]| (?:on |for )?${REF})`,
      "i",
    ),
  ],
  ["verdict", /\bI(?: have|'ve|'m| am)? (?:approv(?:e|ed|ing)|request(?:ed|ing)? changes)\b/i],
  [
    "ruling",
    /^\[(?:ruling|decision)\]|^(?:my |our |final |\w+'s |operator )?(?:ruling|decision|decided)(?: on [^:]{1,60})?:/i,
  ],
  ["ruling", /\b(?:I|we)(?: have|'ve)? (?:decided|ruled) (?:to|that|on|against)\b/i],
  [
    "promise",
    new RegExp(
      `${I_WILL} (?!(?:${FIGURE_OF_SPEECH})\\b)\\w|\\bI won't (?:merge|touch|push|change|edit)\\b`,
      "i",
    ),
  ],
  [
    "promise",
    /^will (?!(?:be|you|it|this|that|the|we|they|he|she|is|was|has|need|not|and|or)\b)[a-z]+(?<![^s]s|[^e]ed|said|wrote)\b/i,
  ],
  [
    "promise",
    /\b(?:I owe you|leave (?:it|that|this) (?:with|to) me|(?:expect|you'll (?:hear|get|have))\b.{0,80} from me|(?:next|is) on my list|count on me|consider it done)\b/i,
  ],
];

const HEDGED =
  /\b(?:maybe|perhaps|probably|possibly|might|not sure|doubt|don't think|whether|if I|(?:he|she|they|you|@[\w-]+) (?:said|says|wrote))\b/i;

/** The author's own sentences: not code, and not lines quoted from somebody else. */
function sentencesOf(text: string): string[] {
  let fenced = false;
  return text.split(/\r\n?|\n/).flatMap((line) => {
    const fence = /^\s*(?:```|~~~)/.test(line);
    if (fence) fenced = !fenced;
    if (fence || fenced || /^\s*>/.test(line)) return [];
    // Quotations are matched whole, so that a full stop inside one does not end the sentence.
    return oneLine(line).match(/(?:"[^"]*"|“[^“”]*”|`[^`]*`|[^.!?]|[.!?](?! |$))+[.!?]?/g) ?? [];
  });
}

function kindOf(sentence: string): CommitmentKind | undefined {
  const wording = sentence
    .replace(/"[^"]*"|“[^“”]*”|`[^`]*`/g, "_")
    .replaceAll("’", "'")
    .replaceAll("*", "")
    .replace(/^(?:[-+]|#{1,6}|\d{1,3}\)) /, "")
    .trim();
  if (wording.endsWith("?") || HEDGED.test(wording)) return undefined;
  return WORDINGS.find(([, pattern]) => pattern.test(wording))?.[0];
}

/** Errs towards missing one: a false commitment would come back in every recovery. English only. */
export function detectCommitments(
  message: { subject: string; body: string },
  repo: string | null,
  enterpriseHost?: string,
): DetectedCommitment[] {
  // The subject of a reply repeats what the other party wrote.
  const ownSubject = /^\s*(?:re|fwd?):/i.test(message.subject) ? [] : sentencesOf(message.subject);
  const subjectRefs = findRefs(message.subject, repo, enterpriseHost);
  const found = new Map<string, DetectedCommitment>();
  for (const sentence of [...ownSubject, ...sentencesOf(message.body)]) {
    if (found.size === MAX_DETECTED) break;
    const text = clip(sentence.trim(), MAX_SENTENCE);
    const kind = kindOf(text);
    if (!kind) continue;
    const ref =
      findRefs(text, repo, enterpriseHost)[0] ?? (subjectRefs.length === 1 ? subjectRefs[0] : undefined);
    found.set(text, { kind, text, ref: ref ? formatRef(ref) : null });
  }
  return [...found.values()];
}
