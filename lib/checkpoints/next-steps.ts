const AHEAD = `next(?: steps?| up)?|remaining(?: work| tasks?| steps?)?|to-? ?dos?|still (?:to do|open|left|needed)|(?:what(?:'s| is) )?left(?: to do)?|open items?|follow-?ups?`;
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
