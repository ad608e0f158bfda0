/** A million ids in 16 MB. Past that, all but the latest are forgotten. */
const MAX_SLOTS = 2 ** 21;
const MAX_SAVED = 512;
const MAX_PRINTED = 128;

/** 53 bits from the start of a text and its length, never zero. Different salts keep kinds of id apart. */
export function fingerprint(text: string, salt: number = 0): number {
  let low = Math.imul(0xdeadbeef ^ salt, 2654435761);
  let high = 0x41c6ce57 ^ text.length;
  for (let index = 0, end = Math.min(text.length, MAX_PRINTED); index < end; index++) {
    const code = text.charCodeAt(index);
    low = Math.imul(low ^ code, 2654435761);
    high = Math.imul(high ^ code, 1597334677) ^ (low >>> 15);
  }
  return (low >>> 11) * 2 ** 32 + (high >>> 0) || 1;
}

/**
 * Knows a record or call that a resume or a replay wrote again. Saving keeps only the latest ids.
 * It is asked about nearly every record, and a `Set` of strings or doubles costs much more in garbage collection.
 */
export class SeenIds {
  private slots = new Float64Array(4 * MAX_SAVED);
  private size = 0;
  private readonly latest = new Float64Array(MAX_SAVED);
  private next = 0;

  constructor(saved: string) {
    for (const print of saved ? saved.split(" ") : []) this.add(Number.parseInt(print, 36) || 1);
  }

  has(print: number): boolean {
    return this.slots[this.slotOf(print)] === print;
  }

  /** True the first time that it is given this fingerprint. */
  add(print: number): boolean {
    const slot = this.slotOf(print);
    if (this.slots[slot] === print) return false;
    this.slots[slot] = print;
    this.latest[this.next] = print;
    this.next = (this.next + 1) % MAX_SAVED;
    if (++this.size * 2 > this.slots.length) this.grow();
    return true;
  }

  save(): string {
    const oldestFirst = [...this.latest.subarray(this.next), ...this.latest.subarray(0, this.next)];
    return oldestFirst
      .filter(Boolean)
      .map((print) => print.toString(36))
      .join(" ");
  }

  private slotOf(print: number): number {
    const mask = this.slots.length - 1;
    let slot = print & mask;
    while (this.slots[slot] !== 0 && this.slots[slot] !== print) slot = (slot + 1) & mask;
    return slot;
  }

  private grow(): void {
    const kept = this.slots.length < MAX_SLOTS ? this.slots : this.latest;
    this.slots = new Float64Array(Math.min(this.slots.length * 4, MAX_SLOTS));
    if (kept === this.latest) this.size = MAX_SAVED;
    for (let index = 0; index < kept.length; index++) {
      const print = kept[index];
      if (print) this.slots[this.slotOf(print)] = print;
    }
  }
}
