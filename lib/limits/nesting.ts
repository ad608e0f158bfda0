const [QUOTE, BACKSLASH, OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = [...'"\\[]{}'].map((sign) =>
  sign.charCodeAt(0),
);

/** `indexOf` is many times faster than a loop, and settles nearly every text. */
function opensMoreThan(json: string, most: number): boolean {
  let count = 0;
  for (const sign of "{[") {
    for (let at = json.indexOf(sign); at !== -1; at = json.indexOf(sign, at + 1))
      if (++count > most) return true;
  }
  return false;
}

/** Asked before parsing: whatever walks such a value overflows the stack, and parsing it can exhaust memory. */
export function nestsDeeperThan(json: string, levels: number): boolean {
  if (json.length <= 2 * levels || !opensMoreThan(json, levels)) return false;
  let depth = 0;
  let quoted = false;
  for (let at = 0; at < json.length; at++) {
    const code = json.charCodeAt(at);
    if (code === QUOTE) quoted = !quoted;
    else if (quoted) at += code === BACKSLASH ? 1 : 0;
    else if (code === CLOSE_ARRAY || code === CLOSE_OBJECT) depth--;
    else if ((code === OPEN_ARRAY || code === OPEN_OBJECT) && ++depth > levels) return true;
  }
  return false;
}
