/** NUL breaks PostgreSQL and a lone surrogate breaks JSON readers, yet both are legal in JSON input. */
export function storable(text: string): string {
  return text.toWellFormed().replaceAll("\0", "\uFFFD");
}

/** At most `max` UTF-16 units, ellipsis included, and never half a character. */
export function clip(text: string, max: number): string {
  if (text.length <= max) return text;
  return `${text.slice(0, Math.max(0, max - 1)).replace(/[\uD800-\uDBFF]$/, "")}…`;
}

/** Folds line breaks and control characters into single spaces. */
export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, " ").trim();
}

/** As `toLocaleString("en-US")`, which is too slow for the levels of a long history. */
export function grouped(count: number): string {
  if (!Number.isSafeInteger(count) || count <= 0) return count.toLocaleString("en-US");
  return count < 1000
    ? `${count}`
    : `${grouped(Math.floor(count / 1000))},${`${count % 1000}`.padStart(3, "0")}`;
}

export function plural(count: number, noun: string, many: string = `${noun}s`): string {
  return `${grouped(count)} ${count === 1 ? noun : many}`;
}

export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

export function formatBytes(bytes: number): string {
  const units = ["bytes", "kB", "MB", "GB", "TB"];
  let [size, unit] = [bytes, 0];
  for (; size >= 999.5 && unit < units.length - 1; unit++) size /= 1000;
  return `${size.toFixed(unit > 0 && size < 9.95 ? 1 : 0)} ${units[unit]}`;
}
