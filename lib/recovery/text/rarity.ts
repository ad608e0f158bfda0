/** In how many of some texts each word occurs. What all of them say tells none apart. */
export class Rarity {
  private readonly counts = new Map<string, number>();

  constructor(texts: Iterable<ReadonlySet<string>>) {
    for (const words of texts)
      for (const word of words) this.counts.set(word, (this.counts.get(word) ?? 0) + 1);
  }

  /** 1 for a word that at most one text holds, and less for a common one. */
  of(word: string): number {
    return 1 / (this.counts.get(word) ?? 1);
  }

  /** Near 0 for a text that repeats the others, such as a routine report. */
  novelty(words: ReadonlySet<string>): number {
    return [...words].reduce((sum, word) => sum + this.of(word), 0) / (words.size || 1);
  }
}
