const END = "End of the required file ";
const ENDS = new RegExp(`^${END}(.+)\\.$`, "gm");

/** It follows a file's text, so that a text which a harness has cut short proves nothing. */
export function endOf(name: string): string {
  return `${END}${name}.`;
}

/** The required files that a hook's text holds whole. */
export function injectedIn(text: string): string[] {
  return text.includes(END) ? [...text.matchAll(ENDS)].map(([, name = ""]) => name) : [];
}
