/** A character beyond ASCII with the marks, or the Hangul vowels and finals, that combine with it. */
const CLUSTER = /[^\0-\x7f][\p{M}\u1160-\u11ff]{0,8}/gu;
/** Scripts that put no space between words. Each character is a word, so that any run of them is a phrase. */
export const UNSPACED =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}ー]/u;
/** Accents, Hebrew and Arabic vowel points, soft hyphens and variation selectors. */
const DROPPED = /[\u0300-\u036f]|[\u0591-\u05bd]|[\u064b-\u065f]|\u00ad|\p{VS}/gu;
const PLAIN: Readonly<Record<string, string>> = {
  ß: "ss",
  æ: "ae",
  œ: "oe",
  ø: "o",
  ł: "l",
  đ: "d",
  ı: "i",
  ς: "σ",
};
const MAX_KNOWN = 50_000;

const known = new Map<string, string>();

function foldAnew(cluster: string): string {
  if (!/^[\p{L}\p{M}\p{Nd}\u00ad＃]/u.test(cluster)) return " ";
  const folded = cluster
    .normalize("NFKD")
    .replace(/[^\0-\x7f]/gu, (letter) => PLAIN[letter.toLowerCase()] ?? letter.toLowerCase())
    .replace(DROPPED, "")
    .normalize("NFC")
    .replace(/[^\0-\x7f\p{L}\p{M}\p{Nd}]/gu, " ");
  return UNSPACED.test(folded) ? ` ${folded} ` : folded;
}

function foldCluster(cluster: string): string {
  let folded = known.get(cluster);
  if (folded === undefined) {
    if (known.size >= MAX_KNOWN) known.clear();
    folded = foldAnew(cluster);
    known.set(cluster, folded);
  }
  return folded;
}

/**
 * Leaves ASCII as it is, case included. Other letters lose their case and accents, and other signs become spaces.
 * Stored words were folded by this, so a change to it needs a migration that has them indexed again.
 */
export function fold(text: string): string {
  // Finding the runs first is several times faster than reading all of a text as Unicode.
  return text.replace(/[^\0-\x7f]+/g, (run) =>
    run.length === 1 ? foldCluster(run) : run.replace(CLUSTER, foldCluster),
  );
}

/** Gives the place in `text` of each place in its folded form, when asked in rising order. */
export function unfolder(text: string): (place: number) => number {
  const clusters = text.matchAll(CLUSTER);
  let next = clusters.next().value;
  let growth = 0;
  return (place) => {
    for (; next; next = clusters.next().value) {
      const folded = foldCluster(next[0]);
      const into = place - (next.index + growth);
      if (into < folded.length) {
        if (into <= 0) break;
        return into === 1 && folded[0] === " " ? next.index : next.index + next[0].length;
      }
      growth += folded.length - next[0].length;
    }
    return place - growth;
  };
}
