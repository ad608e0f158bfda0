/** The sender's `Date.now()` at sending, from which the server learns how wrong that clock is. */
export const CLOCK_HEADER = "x-watchbill-clock";
