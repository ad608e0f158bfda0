/** Changes fields of the page's address in place, without a request. An empty value removes its field. */
export function setInAddress(fields: Record<string, string>): void {
  const address = new URL(location.href);
  for (const [name, value] of Object.entries(fields)) {
    if (value) address.searchParams.set(name, value);
    else address.searchParams.delete(name);
  }
  try {
    history.replaceState(null, "", address);
  } catch {
    // Safari refuses more than a hundred changes in ten seconds, which a held key reaches.
  }
}
