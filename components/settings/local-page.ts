/** This page's address would be of no use on another machine. */
export function isLocalPage(): boolean {
  return /^(localhost|127\.0\.0\.1|\[::1\])$/.test(location.hostname);
}
