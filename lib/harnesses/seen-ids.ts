const MAX_IN_MEMORY = 400_000;
const MAX_SAVED = 512;

/** 53 bits, which a number holds exactly. */
export function fingerprint(text: string): number {
  let low = 0xdeadbeef;
  let high = 0x41c6ce57;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    low = Math.imul(low ^ code, 2654435761);
    high = Math.imul(high ^ code, 1597334677) ^ (low >>> 15);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

/** Knows a record or call that a resume or a replay wrote again. Saving keeps only the latest ids. */
export class SeenIds {
  private seen: Set<number>;

  constructor(saved: string) {
    this.seen = new Set(saved ? saved.split(" ").map((id) => Number.parseInt(id, 36)) : []);
  }

  has(id: string): boolean {
    return this.seen.has(fingerprint(id));
  }

  /** True the first time that it is given this id. */
  add(id: string): boolean {
    const key = fingerprint(id);
    if (this.seen.has(key)) return false;
    if (this.seen.size >= MAX_IN_MEMORY) this.seen = new Set([...this.seen].slice(MAX_IN_MEMORY / 2));
    this.seen.add(key);
    return true;
  }

  save(): string {
    return [...this.seen]
      .slice(-MAX_SAVED)
      .map((key) => key.toString(36))
      .join(" ");
  }
}
