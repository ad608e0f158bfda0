/** Words that any task or any work would use, and so say nothing of the topic. */
const COMMON = `about above actually add after again against agent all already also and another any are around ask back
based because been before being below best better between both but call can cannot case change check clean code com
could create current dev did does doing don done down each either else ensure even every exist file find first fix
follow for found from full further get give going good got had has have head hello help here hey how http https implement instead
into issue its just keep know last let like line list look made make many may maybe might more most much must name need
new next not note now off okay once one only open other our out over own pass please put rather read ready really right
run same see set should show since some start still such sure take tell than thank that the their them then there these
they thing think this those three through too try two under until update use user using very via want was way well were
what when where whether which while who why will with within without work would write yeah yes yet you your
cat echo git grep sed src tail tmp home`;

const MIN_TASK_TERMS = 4;
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]{2}|\p{Lu}?\p{Ll}{2,}|\p{Lu}{3,}(?!\p{Ll})|\p{Lo}{2,}/gu;

/** Crude, but the same on both sides: "retries", "retried" and "retry" meet. */
function stem(word: string): string {
  const root = word.replace(/(?<=...)(?:ing|ie[sd]|ed|es|(?<!s)s|e|y)$/, "");
  return root.slice(0, 6);
}

const COMMON_STEMS = new Set(COMMON.split(/\s+/).map(stem));

/** A text's topical words by their stems, in order of first use. Identifiers and paths are taken apart. */
export function termsOf(text: string): Map<string, string> {
  const terms = new Map<string, string>();
  for (const found of new Set(text.match(WORD))) {
    const word = found.toLowerCase();
    if (word.length > 30 || (word.length < 3 && word < "\u0250")) continue;
    const term = stem(word);
    if (!COMMON_STEMS.has(term) && !terms.has(term)) terms.set(term, word);
  }
  return terms;
}

/** "Commit this" or "go on" names no topic that work could drift from. */
export function isUsableTask(text: string): boolean {
  return termsOf(text).size >= MIN_TASK_TERMS;
}
