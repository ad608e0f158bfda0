const AHEAD = `next(?: steps?| up)?|remaining(?: work| tasks?| steps?)?|to-? ?dos?|still (?:to do|open|left|needed)|(?:what(?:'s| is) )?left(?: to do)?|open items?|follow-?ups?|what(?:'s| is) next|what remains|outstanding(?: work| items?)?|not (?:yet )?done(?: yet)?`;
const LABEL = new RegExp(`^(?:${AHEAD}) ?(?::(.*))?$`, "i");
const LIST_ITEM = /^(?:[-*+•]|\d{1,3}[.)])\s+(.*)/;
const BOX = /^\[([ x])\]\s*(.*)/i;

/** The steps that a text lists as still to come: unticked boxes, and what stands under a label such as "Next". */
export function nextStepsIn(text: string): string[] {
  const steps: string[] = [];
  let underLabel = false;
  for (const line of text.split("\n").map((raw) => raw.trim())) {
    if (!line) continue;
    const item = LIST_ITEM.exec(line)?.[1];
    const box = BOX.exec(item ?? "");
    const label = LABEL.exec((item ?? line).replace(/^#+ */, "").replaceAll("**", ""));
    if (box) {
      if (box[1] === " ") steps.push(box[2] ?? "");
    } else if (label) {
      steps.push(label[1]?.trim() ?? "");
      underLabel = !label[1]?.trim();
    } else if (item === undefined) underLabel = false;
    else if (underLabel) steps.push(item);
  }
  return steps.filter(Boolean);
}

const PLAN =
  /^(?:next|then|after that),? (?:I|we)(?:['’]ll| will| need)|\bnext step is\b|\bstill (?:needs?|have to|has to|missing|fails?|failing)\b|\b(?:have|has)(?: not|n['’]t)\b.{0,80}\byet\b|\bremains? to be\b|\bwhat(?:['’]s| is) left is\b/i;
const NONE_LEFT = /^(?:nothing|none|no)\b/i;
/** A turn's replies are stored one after another, and it has since carried out the plans of the earlier ones. */
const CLOSING_PARAGRAPHS = 2;

/** The sentences at a text's end that say in prose that something is unfinished. */
export function plansIn(text: string): string[] {
  const closing = text
    .trim()
    .split(/\r?\n\r?\n/)
    .slice(-CLOSING_PARAGRAPHS)
    .join("\n");
  const sentences = closing
    .split(/\n|(?<=[.!?]) /)
    .map((raw) => LIST_ITEM.exec(raw.trim())?.[1] ?? raw.trim());
  return sentences.filter((sentence) => PLAN.test(sentence) && !NONE_LEFT.test(sentence));
}
