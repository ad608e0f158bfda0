const OFF = "watchbill-single-keys-off";

/** Speech input and an unsteady hand press letters by accident, so a person can switch them off, for this browser. */
export function singleKeysAreOn(): boolean {
  return localStorage.getItem(OFF) === null;
}

export function switchSingleKeys(on: boolean): void {
  if (on) localStorage.removeItem(OFF);
  else localStorage.setItem(OFF, "1");
}

const TAKES_KEYS =
  "input:not([type=checkbox], [type=radio]), textarea, select, [contenteditable], [role=dialog], [role=menu]";

/** The key is meant for the page: it is not being typed, and no dialog, menu or browser command has it. */
export function isShortcut(event: KeyboardEvent): boolean {
  // Some layouts type / and ? with AltGr, which Windows reports as Ctrl and Alt.
  const commanded = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  if (commanded || event.isComposing || event.defaultPrevented) return false;
  if (event.target instanceof Element && event.target.closest(TAKES_KEYS)) return false;
  return event.key.length > 1 || singleKeysAreOn();
}
