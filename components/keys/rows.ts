/** A table's rows take part by themselves. Any other list marks its rows with `data-row`. */
export const ROW = "[data-row], tbody > tr";

const OPENER = "a[href], summary, button:enabled";

function openerOf(row: Element): HTMLElement | null {
  return row instanceof HTMLElement && row.matches(OPENER) ? row : row.querySelector(OPENER);
}

function focusedRow(): Element | null {
  return document.activeElement?.closest(ROW) ?? null;
}

/** Moves the focus to what opens the next or the previous row, so that Enter needs no help. */
export function stepRows(by: 1 | -1): void {
  const all = document.querySelectorAll(`main :is(${ROW})`);
  const rows = [...all].filter((row) => openerOf(row)?.getClientRects().length);
  const here = rows.indexOf(focusedRow() as Element);
  const next = here < 0 ? rows.find((row) => row.getBoundingClientRect().top > 0) : rows[here + by];
  if (!next) return;
  openerOf(next)?.focus({ preventScroll: true });
  next.scrollIntoView({ block: "nearest" });
}

export function selectRow(): void {
  focusedRow()?.querySelector<HTMLElement>("[data-select]")?.click();
}
