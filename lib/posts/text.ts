import { storable } from "@/lib/core/text";
import { redactText } from "@/lib/transcripts/redact";

/** A zero-width space. It parts what GitHub would act on, and looks the same inside code as outside. */
const GAP = "\u200B";

/** What a reviewer could not see. Joiners stay, since emoji and several scripts need them. */
const UNSEEN = /(?![\n\t]|\u200C|\u200D)[\p{Cc}\p{Cf}]/gu;
const PATH_START = String.raw`(?:file://|(?<![\w./\\~-]))`;
const HOME_FOLDER = new RegExp(
  String.raw`${PATH_START}(?:(?:/home/|/Users/|[A-Za-z]:[\\/]Users[\\/])[\p{L}\p{N}_-]+(?:\.[\p{L}\p{N}_-]+)*|/root(?![\w-]))`,
  "gu",
);

/** A gap goes after each match. */
const ACTIVE = [
  // Mentions, which also start bots.
  /@(?=\S)/g,
  // HTML, and with it images and the marker.
  /<(?=[a-z!/?])/gi,
  /!(?=\[)/g,
  // A character reference could spell any of these.
  /&(?=#|\w{1,32};)/g,
  /\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?|duplicate of)(?=[\s:*_[]{0,20}(?:#\d|gh-\d|https?:|[\w.-]{1,40}\/[\w.-]{1,100}#\d))/gi,
  // Commands to bots.
  /^[ \t]{0,8}(?=\/[a-z])/gim,
  // Fences that GitHub draws, some of which can fetch images.
  /[`~]{3}[ \t]{0,8}(?=mermaid|geojson|topojson|stl)/gi,
];

/** Without secrets, invisible characters, or the places of the checkout and the home folder. */
export function publishable(text: string, checkoutDir: string | null = null): string {
  const visible = storable(text).replace(/\r\n?/g, "\n").replace(UNSEEN, "");
  return redactText(relativeTo(checkoutDir, visible).replace(HOME_FOLDER, "~")).trim();
}

function relativeTo(dir: string | null, text: string): string {
  if (!dir || dir.length < 2) return text;
  const literal = dir.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const inside = new RegExp(
    String.raw`${PATH_START}${literal}(?:([\\/])(?=[^\s"'\x60])|(?![\w-]|\.\w))`,
    "g",
  );
  return text.replace(inside, (_, separator?: string) => (separator ? "" : "."));
}

/** The same text to a reader, but GitHub notifies nobody, closes nothing and fetches nothing for it. */
export function inert(text: string): string {
  return ACTIVE.reduce((result, pattern) => result.replace(pattern, `$&${GAP}`), text);
}
