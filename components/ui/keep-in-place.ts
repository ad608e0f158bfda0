import { ROW } from "@/components/keys/rows";

/** A pointer that has lain still for this long is not about to press anything. */
const AT_REST_MS = 60_000;

/**
 * When something above it grows or shrinks, scrolls the page so that the row under the pointer or the keyboard's
 * focus stays where it is. A browser does this only for what is out of sight. Returns the function that stops it.
 */
export function keepRowInPlace(list: HTMLElement): () => void {
  const page = list.closest("main");
  if (!page) return () => {};
  let pinned: { row: Element; top: number } | null = null;
  let resting: ReturnType<typeof setTimeout> | undefined;

  function pin(row: Element | null | undefined): void {
    if (row) pinned = { row, top: row.getBoundingClientRect().top };
  }

  function pinAt({ target }: Event): void {
    pin((target as Element).closest(ROW));
    clearTimeout(resting);
    resting = setTimeout(unpin, AT_REST_MS);
  }

  function unpin(): void {
    if (!pinned) return;
    pinned = null;
    page?.style.removeProperty("margin-top");
    document.body.style.removeProperty("min-height");
  }

  const observer = new ResizeObserver(() => {
    if (!pinned?.row.isConnected) return;
    const wanted = scrollY + pinned.row.getBoundingClientRect().top - pinned.top;
    if (Math.abs(wanted - scrollY) < 1) return;
    // Where the page cannot scroll that far, it is lent the room until the row is left.
    const margin = Number.parseFloat(page.style.marginTop || "0");
    const lent = Math.max(0, margin - wanted);
    const top = wanted + lent - margin;
    page.style.marginTop = `${lent}px`;
    document.body.style.minHeight = `${top + innerHeight}px`;
    scrollTo({ top });
  });
  observer.observe(page);

  const listening = new AbortController();
  const options = { signal: listening.signal, passive: true };
  list.addEventListener("pointermove", (event) => event.pointerType === "mouse" && pinAt(event), options);
  list.addEventListener("focusin", (event) => list.querySelector(":focus-visible") && pinAt(event), options);
  list.addEventListener("pointerleave", () => list.querySelector(":focus-visible") || unpin(), options);
  window.addEventListener("scroll", () => pin(pinned?.row), options);
  window.addEventListener("resize", unpin, options);
  // What the person does elsewhere on the page may move what it likes.
  for (const type of ["keydown", "click"]) {
    window.addEventListener(type, ({ target }) => list.contains(target as Node) || unpin(), options);
  }
  return () => {
    listening.abort();
    observer.disconnect();
    clearTimeout(resting);
    unpin();
  };
}
