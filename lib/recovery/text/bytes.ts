/** The first of the lines that fit `max` bytes, then `rest` for the others. */
export function linesWithin(
  lines: readonly string[],
  max: number,
  rest: (count: number) => string,
): string[] {
  let used = 0;
  const kept = lines.filter((line) => {
    used += Buffer.byteLength(line) + 1;
    return used <= max;
  });
  return kept.length < lines.length ? [...kept, rest(lines.length - kept.length)] : kept;
}

/** At most `max` UTF-8 bytes, and never half a character. */
export function clipBytes(text: string, max: number): string {
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(Math.max(0, max)));
  return text.slice(0, read);
}
