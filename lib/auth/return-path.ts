const OWN_ORIGIN = "http://watchbill.invalid";

/** Where to go after signing in. Anybody can write the link, so it must not lead to another site. */
export function returnPath(wanted: string | undefined): string {
  const url = URL.parse(wanted ?? "/", OWN_ORIGIN);
  return url?.origin === OWN_ORIGIN && /^\/(?!\/)/.test(url.pathname) ? url.pathname + url.search : "/";
}
