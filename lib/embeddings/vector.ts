/** A sketch is this many 32-bit words. */
export const SKETCH_WORDS = 32;
const SKETCH_BITS = SKETCH_WORDS * 32;
const MIXING_ROUNDS = 2;

type Vector = ArrayLike<number>;

export function cosine(a: Vector, b: Vector): number {
  let dot = 0;
  let aa = 0;
  let bb = 0;
  for (let at = 0; at < a.length; at++) {
    const x = a[at] as number;
    const y = b[at] as number;
    dot += x * y;
    aa += x * x;
    bb += y * y;
  }
  return a.length === b.length && aa * bb > 0 ? dot / Math.sqrt(aa * bb) : 0;
}

/** One signed byte a dimension. Only the direction is kept, which is all that a cosine needs. */
export function pack(vector: readonly number[]): Uint8Array<ArrayBuffer> {
  const largest = vector.reduce((max, value) => Math.max(max, Math.abs(value)), 0) || 1;
  return new Uint8Array(Int8Array.from(vector, (value) => Math.round((value / largest) * 127)).buffer);
}

export function unpack(bytes: Uint8Array): Int8Array {
  return new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** Stored sketches depend on this sequence: it must never change. */
function signAt(place: number): number {
  const mixed = Math.imul(place + 1, 0x9e3779b1);
  return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) < 0 ? -1 : 1;
}

function hadamard(values: Float64Array): void {
  for (let span = 1; span < values.length; span *= 2) {
    for (let at = 0; at < values.length; at++) {
      if (at & span) continue;
      const a = values[at] as number;
      const b = values[at + span] as number;
      values[at] = a + b;
      values[at + span] = a - b;
    }
  }
}

/**
 * The signs of a fixed random rotation. The share of bits in which two sketches differ estimates the angle
 * between their vectors, whatever the model's size, and also for sparse ones.
 */
export function sketchOf(vector: Vector): Uint8Array<ArrayBuffer> {
  const size = Math.max(SKETCH_BITS, 2 ** Math.ceil(Math.log2(vector.length)));
  const values = new Float64Array(size);
  values.set(vector);
  for (let round = 0; round < MIXING_ROUNDS; round++) {
    for (let at = 0; at < size; at++) values[at] = (values[at] as number) * signAt(round * size + at);
    hadamard(values);
  }
  const sketch = new Uint8Array(SKETCH_BITS / 8);
  for (let bit = 0; bit < SKETCH_BITS; bit++) {
    if ((values[bit] as number) > 0) sketch[bit >> 3] = (sketch[bit >> 3] as number) | (1 << (bit & 7));
  }
  return sketch;
}

/** The bits in which a sketch differs from the one that starts at `offset`. */
export function hamming(sketch: Int32Array, all: Int32Array, offset: number): number {
  let bits = 0;
  for (let word = 0; word < SKETCH_WORDS; word++) {
    let x = (sketch[word] as number) ^ (all[offset + word] as number);
    x -= (x >>> 1) & 0x55555555;
    x = (x & 0x33333333) + ((x >>> 2) & 0x33333333);
    bits += Math.imul((x + (x >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
  }
  return bits;
}
