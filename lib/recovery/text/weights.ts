const DECISION =
  /\b(?:decid\w+|decision|chose|agreed|ruled|rejected|abandoned|instead|because|root cause|must|never|do not|don't|next|remain\w*|todo|blocked)\b/i;

/** For an excerpt: what was settled, and what is left to do, is worth more than narration. */
export function weighDecision(sentence: string): number {
  return DECISION.test(sentence) ? 1 : 0;
}
