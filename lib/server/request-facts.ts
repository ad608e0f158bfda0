/** Request headers that the server sets, overwriting the client's, for routes and pages to rely on. */
export const ADDRESS_HEADER = "x-watchbill-address";
export const PATH_HEADER = "x-watchbill-path";

/** REST, MCP and the other endpoints. Sign-in is left to Next, as the pages are. */
export function isApiPath(url: string): boolean {
  return /^\/(?:api\/(?!auth\/)|metrics\/?(?:\?|$))/.test(url);
}
