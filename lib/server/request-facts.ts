/** Request headers that the server sets, overwriting the client's, for routes and pages to rely on. */
export const ADDRESS_HEADER = "x-watchbill-address";
export const PATH_HEADER = "x-watchbill-path";
