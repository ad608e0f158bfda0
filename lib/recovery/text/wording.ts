export const LINE_BREAK = /\r\n|[\n\v\f\r\u0085\p{Zl}\p{Zp}]/u;

export function sentencesOf(text: string): string[] {
  return text
    .split(LINE_BREAK)
    .flatMap((line) => line.split(/(?<=[.!?])\s+|(?<=[。！？])/))
    .map((sentence) => sentence.trim())
    .filter(Boolean);
}

export function clausesOf(sentence: string): string[] {
  return sentence
    .replaceAll("’", "'")
    .split(/[;,]\s|\s[–-]{1,2}\s|—|\s(?=but\s|so\s)/i)
    .map((clause) => clause.trim())
    .filter(Boolean);
}

/** Leaves out code and what the author quotes from others. */
export function ownWords(text: string): string {
  let fenced = false;
  const isOwn = (line: string): boolean => {
    const start = line.trimStart();
    if (start.startsWith("```")) fenced = !fenced;
    return !fenced && !start.startsWith(">");
  };
  return text.split(LINE_BREAK).filter(isOwn).join("\n");
}

const UNASSERTED =
  /(?:\b(?:not|no|never|nobody|nothing|none|without|neither|nor|if|unless|whether|once|when|until|might|may|in case)\b|n't\b)(?:(?!\band\b)[^.;,:!?]){0,32}$/i;

/** Where `cue` last occurs without a negation or a condition just before it; else -1. */
export function affirmedAt(text: string, cue: RegExp): number {
  if (!cue.test(text)) return -1;
  const matches = [...text.matchAll(new RegExp(cue, `${cue.flags}g`))];
  const stated = matches.findLast(
    ({ index }) => !UNASSERTED.test(text.slice(Math.max(0, index - 48), index)),
  );
  return stated?.index ?? -1;
}

export function affirms(text: string, cue: RegExp): boolean {
  return affirmedAt(text, cue) >= 0;
}

const COMMON = new Set(
  `about actually after again all also and any are because been before being both but can could did does doing done
  each fix fixed for from get had handover has have here how into issue its just last let like make more most must need needs new
  next not now once one only open other our out over please pull request same should some still such than that the their them
  then there these they this those too turn until use used very was were what when where which while who why will with
  work working would yet you your`.split(/\s+/),
);

/** The words that say what a text is about, in lower case and without a plural's s. */
export function keywordsOf(text: string): Set<string> {
  const words = text.toLowerCase().match(/\p{L}(?:[\p{L}\p{N}_]{2,40}|\d)/gu) ?? [];
  return new Set(
    words.filter((word) => !COMMON.has(word)).map((word) => word.replace(/(?<=.{3}[^s])s$/, "")),
  );
}

export function sharedKeywords(text: string | ReadonlySet<string>, keywords: ReadonlySet<string>): number {
  return [...(typeof text === "string" ? keywordsOf(text) : text)].filter((word) => keywords.has(word))
    .length;
}
